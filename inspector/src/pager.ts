import { button, type Child, el, muted, nodes } from "./dom.js";
import type { Job } from "./job.js";

/** Items that are shown a page at a time. */
export interface Pages<Item> {
  readonly pageSize: number;
  /** The items from `start` on. */
  from(start: number, signal: AbortSignal): Iterable<Item> | AsyncIterable<Item>;
  draw(items: Item[], start: number): Child | Child[];
}

export async function* skipping<Item>(count: number, items: AsyncIterable<Item>): AsyncGenerator<Item> {
  let index = 0;
  for await (const item of items) if (index++ >= count) yield item;
}

export class Pager<Item> {
  readonly #body = el("div");
  readonly #place = muted();
  readonly #previous = button("Previous", () => this.show(this.#page - 1));
  readonly #next = button("Next", () => this.show(this.#page + 1));
  readonly #jump = el("input", {
    type: "number",
    min: "1",
    ariaLabel: "Page",
    onchange: () => this.show(this.#jump.valueAsNumber - 1),
  });
  readonly #buttons = el("span", { className: "controls", hidden: true }, this.#previous, this.#jump, this.#next);
  readonly root = el("div", {}, el("div", { className: "controls" }, this.#buttons, this.#place), this.#body);
  #page = 0;
  #shown = 0;
  #hasMore = false;
  #total = { count: 0, isFinal: false };
  #loading = new AbortController();

  constructor(
    private readonly job: Job,
    private readonly pages: Pages<Item>,
  ) {}

  setTotal(count: number, isFinal: boolean): void {
    this.#total = { count, isFinal };
    this.#update();
  }

  async show(wanted: number): Promise<void> {
    const { pageSize } = this.pages;
    const lastKnown = Math.max(Math.ceil(this.#total.count / pageSize) - 1, this.#page + Number(this.#hasMore));
    const page = Math.max(Math.min(Math.floor(wanted) || 0, lastKnown), 0);
    this.#loading.abort();
    this.#loading = new AbortController();
    const signal = AbortSignal.any([this.job.signal, this.#loading.signal]);
    const items: Item[] = [];
    this.#body.ariaBusy = "true";
    try {
      // One more than a page tells whether there is a next one.
      for await (const item of this.pages.from(page * pageSize, signal)) if (items.push(item) > pageSize) break;
    } catch (error) {
      if (!signal.aborted) this.job.fail(error);
    }
    if (signal.aborted) return;
    this.#hasMore = items.splice(pageSize).length > 0;
    [this.#page, this.#shown, this.#jump.value, this.#body.ariaBusy] = [page, items.length, `${page + 1}`, "false"];
    this.#body.replaceChildren(...nodes(items.length > 0 ? [this.pages.draw(items, page * pageSize)].flat() : []));
    this.#update();
  }

  #update(): void {
    const start = this.#page * this.pages.pageSize;
    const count = Math.max(this.#total.count, start + this.#shown);
    const [first, last, total] = [start + 1, start + this.#shown, count].map((number) => number.toLocaleString("en"));
    const isExact = this.#total.isFinal || !this.#hasMore;
    this.#place.textContent =
      this.#shown === 0 ? "Nothing to show" : `${first}–${last} of ${isExact ? "" : "at least "}${total}`;
    // A disabled button would drop the keyboard's focus.
    this.#previous.ariaDisabled = `${this.#page === 0}`;
    this.#next.ariaDisabled = `${!this.#hasMore}`;
    this.#buttons.hidden = this.#page === 0 && !this.#hasMore;
  }
}

/** Pages over a list that is already in memory. */
export function pagedList<Item>(
  job: Job,
  items: readonly Item[],
  draw: Pages<Item>["draw"],
  pageSize = 50,
): HTMLElement {
  const pager = new Pager(job, { pageSize, draw, from: (start) => items.slice(start, start + pageSize + 1) });
  pager.setTotal(items.length, true);
  void pager.show(0);
  return pager.root;
}
