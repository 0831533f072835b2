import { button, type Child, el, grouped, muted, nodes, progressLine, setChildren } from "./dom.js";
import { faultText } from "./faults.js";
import type { Job } from "./job.js";

/** Items that are shown a page at a time. */
export interface Pages<Item> {
  readonly pageSize: number;
  /** The items from `start` on, and none if there are not that many. It may take long, and stops with the signal. */
  from(start: number, signal: AbortSignal): Iterable<Item> | AsyncIterable<Item>;
  draw(items: Item[], start: number): Child | Child[];
}

/** A page that takes longer than this gets a line that can cancel it. */
const PATIENCE_MS = 250;

export async function* skipping<Item>(count: number, items: AsyncIterable<Item>): AsyncGenerator<Item> {
  let index = 0;
  for await (const item of items) if (index++ >= count) yield item;
}

export class Pager<Item> {
  readonly #body = el("div");
  readonly #place = muted();
  readonly #note = el("span", { className: "bad pager-note", role: "status" });
  readonly #previous = button("Previous", () => this.#page > 0 && this.show(this.#page - 1));
  readonly #next = button("Next", () => this.#hasMore && this.show(this.#page + 1));
  readonly #jump = el("input", {
    type: "number",
    min: "1",
    ariaLabel: "Page",
    onchange: () => this.#jump.value !== "" && void this.show(this.#jump.valueAsNumber - 1),
  });
  readonly #buttons = el("span", { className: "controls", hidden: true }, this.#previous, this.#jump, this.#next);
  /** The line of buttons, to which a view may add its own. */
  readonly controls = el("div", { className: "controls" }, this.#buttons, this.#place, this.#note);
  readonly root = el("div", {}, this.controls, this.#body);
  #page = 0;
  #shown = 0;
  #hasMore = false;
  #total = { count: 0, isFinal: false };
  #loading = new AbortController();

  constructor(
    private readonly job: Job,
    private readonly pages: Pages<Item>,
  ) {}

  /** Tells how many items there are, or how many have been counted so far. */
  setTotal(count: number, isFinal: boolean): void {
    this.#total = { count, isFinal };
    if (this.#shown > 0) this.#update();
  }

  /**
   * Shows a page, counted from 0. If there is none such, or it cannot be had, it says why and gives false.
   * `wanted` is what the user asked for, in words.
   */
  async show(page: number, wanted = `page ${grouped(page + 1)}`): Promise<boolean> {
    const { pageSize } = this.pages;
    const { count, isFinal } = this.#total;
    this.#loading.abort();
    const loading = new AbortController();
    this.#loading = loading;
    const mayExist = page === 0 || (Number.isSafeInteger(page) && page > 0 && !(isFinal && page * pageSize >= count));
    const { items, fault } = mayExist ? await this.#load(page, wanted, loading) : { items: [] };
    if (loading !== this.#loading || this.job.signal.aborted) return false;
    this.#body.ariaBusy = "false";
    if (loading.signal.aborted) return this.#stay(`The wait for ${wanted} was cancelled.`);
    if (fault) return this.#stay(`Could not read ${wanted}. ${fault}`);
    if (items.length === 0 && page !== 0) return this.#stay(this.#whyNot(page, wanted));
    this.#hasMore = items.splice(pageSize).length > 0;
    this.#page = page;
    this.#shown = items.length;
    this.#jump.value = `${page + 1}`;
    this.say("");
    setChildren(this.#body, nodes(items.length > 0 ? [this.pages.draw(items, page * pageSize)].flat() : []));
    this.#update();
    return true;
  }

  async #load(page: number, wanted: string, loading: AbortController): Promise<{ items: Item[]; fault?: string }> {
    const { pageSize } = this.pages;
    const signal = AbortSignal.any([this.job.signal, loading.signal]);
    const { line } = progressLine(`Looking for ${wanted}`, () => loading.abort());
    const timer = setTimeout(() => this.#body.before(line), PATIENCE_MS);
    const items: Item[] = [];
    this.#body.ariaBusy = "true";
    this.say("");
    const gather = async (): Promise<void> => {
      // One more than a page tells whether there is a next one.
      for await (const item of this.pages.from(page * pageSize, signal)) {
        items.push(item);
        if (items.length > pageSize) break;
      }
    };
    try {
      // A source that is waiting for bytes may not notice the signal.
      await Promise.race([gather(), new Promise((resolve) => loading.signal.addEventListener("abort", resolve))]);
      return { items };
    } catch (error) {
      return { items, fault: faultText(error) };
    } finally {
      clearTimeout(timer);
      line.remove();
    }
  }

  #whyNot(page: number, wanted: string): string {
    const last = Math.max(Math.ceil(this.#total.count / this.pages.pageSize), 1);
    const isBeyond = this.#total.isFinal && page >= last;
    return `There is no ${wanted} to show.${isBeyond ? ` The last page is ${grouped(last)}.` : ""}`;
  }

  /** Says why a request was not met, until the next page shows. */
  say(reason: string): void {
    this.#note.textContent = reason;
  }

  #stay(reason: string): false {
    this.say(reason);
    this.#jump.value = `${this.#page + 1}`;
    return false;
  }

  #update(): void {
    const start = this.#page * this.pages.pageSize;
    const end = start + this.#shown;
    const total = grouped(Math.max(this.#total.count, end + Number(this.#hasMore)));
    const isExact = this.#total.isFinal || !this.#hasMore;
    this.#place.textContent =
      this.#shown === 0
        ? "Nothing to show"
        : `${grouped(start + 1)}–${grouped(end)} of ${isExact ? "" : "at least "}${total}`;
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
  pager.show(0).catch(job.fail);
  return pager.root;
}
