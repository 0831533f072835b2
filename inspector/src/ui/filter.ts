// Controls that narrow what is shown. The address keeps each one's state, under its label.
import { type Child, counted, el, muted } from "./dom.js";
import type { Job } from "./job.js";
import { Pager } from "./pager.js";

/** A test for texts that hold every word of the query, in any order and any letter case. */
export function matcher(query: string): (text: string) => boolean {
  const words = query.toLowerCase().split(/\s+/);
  return (text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}

/** A box that starts with the text in the address. `onChange` hears of each later text, typed or not. */
export function filterBox(job: Job, label: string, onChange: (text: string) => unknown): HTMLInputElement {
  const setting = job.place.setting(label);
  const box = el("input", { type: "search", placeholder: label, ariaLabel: label });
  box.oninput = () => setting.set(box.value);
  let hasStarted = false;
  setting.watch(job.signal, (text) => {
    if (box.value !== text) box.value = text;
    if (hasStarted) onChange(text);
  });
  hasStarted = true;
  return box;
}

/** A menu. `onChoose` is called at once, with the choice in the address or else the first, and after each change. */
export function menu(job: Job, label: string, choices: string[], onChoose: (index: number) => unknown): HTMLElement {
  const setting = job.place.setting(label);
  const control = el("select", { ariaLabel: label }, ...choices.map((choice) => el("option", {}, choice)));
  control.onchange = () => setting.set(`${control.selectedIndex || ""}`);
  setting.watch(job.signal, (text) => {
    control.selectedIndex = Number(text) in choices ? Number(text) : 0;
    onChoose(control.selectedIndex);
  });
  return el("label", {}, muted(label), control);
}

export interface FilterOptions<Item> {
  /** The filter box's label, such as "Filter nodes". */
  readonly label: string;
  readonly items: readonly Item[];
  /** What the filter searches. */
  textOf(item: Item): string;
  /** Items with a rank come before the other matches, the lowest first, whether or not they hold the words. */
  rank?(item: Item, query: string): number | undefined;
  draw(items: Item[], start: number): Child | Child[];
  readonly pageSize?: number;
  /** Goes before the filter box, on its line. */
  readonly heading?: Child;
  /** Takes the first match when Enter is pressed in the box. */
  onEnter?(item: Item): unknown;
}

/** A filter box, and pages of the items that pass it. It counts those that it leaves out. */
export class FilteredList<Item> {
  readonly root: HTMLElement;
  readonly #box: HTMLInputElement;
  readonly #leftOut = muted();
  readonly #pager: Pager<Item>;
  readonly #pageSize: number;
  #items: readonly Item[];
  #kept: readonly Item[] = [];
  #page = 0;

  constructor(
    private readonly job: Job,
    private readonly options: FilterOptions<Item>,
  ) {
    const { label, items, draw, pageSize = 50, heading, onEnter } = options;
    this.#items = items;
    this.#pageSize = pageSize;
    this.#pager = new Pager(job, {
      pageSize,
      from: (start) => this.#kept.slice(start, start + pageSize + 1),
      draw: (page, start) => {
        this.#page = start / pageSize;
        return draw(page, start);
      },
    });
    this.#box = filterBox(job, label, () => this.#show(0).catch(job.fail));
    this.#box.onkeydown = (event) => {
      if (event.key !== "Enter" || this.#kept.length === 0) return;
      // Otherwise the same key would press whatever takes the focus.
      event.preventDefault();
      onEnter?.(this.#kept[0]);
    };
    const controls = el("div", { className: "controls" }, heading, this.#box, this.#leftOut);
    this.root = el("div", {}, controls, el("div", {}, this.#pager.root));
    this.#show(0).catch(job.fail);
  }

  /** Shows other items, and keeps the filter, the page and, if its element is drawn again, the focus. */
  setItems(items: readonly Item[]): void {
    if (items.length === this.#items.length && items.every((item, i) => item === this.#items[i])) return;
    this.#items = items;
    const focused = document.activeElement as HTMLElement | null;
    this.#show(this.#page).then(() => focused?.focus({ preventScroll: true }), this.job.fail);
  }

  #matches(query: string): readonly Item[] {
    if (query === "") return this.#items;
    const { textOf, rank } = this.options;
    const matches = matcher(query);
    const ranked: { item: Item; place: number }[] = [];
    const others: Item[] = [];
    for (const item of this.#items) {
      const place = rank?.(item, query);
      if (place !== undefined) ranked.push({ item, place });
      else if (matches(textOf(item))) others.push(item);
    }
    return [...ranked.sort((a, b) => a.place - b.place).map(({ item }) => item), ...others];
  }

  #show(page: number): Promise<unknown> {
    this.#kept = this.#matches(this.#box.value);
    const { length } = this.#kept;
    const leftOut = this.#items.length - length;
    this.#leftOut.textContent = leftOut > 0 ? `${counted(leftOut, "other")} left out` : "";
    this.#pager.setTotal(length, true);
    return this.#pager.show(page * this.#pageSize < length ? page : 0);
  }
}

export function filteredList<Item>(job: Job, options: FilterOptions<Item>): HTMLElement {
  return new FilteredList(job, options).root;
}
