import { type Child, counted, el, muted, searchBox } from "./dom.js";
import type { Job } from "./job.js";
import { type Pages, pagedList } from "./pager.js";

/** A test for texts that hold every word of the query, in any order and any letter case. */
export function matcher(query: string): (text: string) => boolean {
  const words = query.toLowerCase().split(/\s+/);
  return (text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}

export interface FilteredList<Item> {
  /** The filter box's label, such as "Filter nodes". */
  readonly label: string;
  readonly items: readonly Item[];
  /** What the filter searches. */
  textOf(item: Item): string;
  readonly draw: Pages<Item>["draw"];
  readonly pageSize?: number;
  /** Goes before the filter box, on its line. */
  readonly heading?: Child;
  /** Takes the first match when Enter is pressed in the box. */
  onEnter?(item: Item): unknown;
}

/** A filter box, and pages of the items that pass it. It counts those that it leaves out. */
export function filteredList<Item>(job: Job, list: FilteredList<Item>): HTMLElement {
  const { label, items, textOf, draw, pageSize, heading, onEnter } = list;
  const leftOut = muted();
  const pages = el("div");
  let kept = items;
  const filter = (query: string): void => {
    const matches = matcher(query);
    kept = query ? items.filter((item) => matches(textOf(item))) : items;
    const count = items.length - kept.length;
    leftOut.textContent = count > 0 ? `${counted(count, "other")} left out` : "";
    pages.replaceChildren(pagedList(job, kept, draw, pageSize));
  };
  const box = searchBox(label, filter);
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || kept.length === 0) return;
    // Otherwise the same key would press whatever takes the focus.
    event.preventDefault();
    onEnter?.(kept[0]);
  };
  filter("");
  return el("div", {}, el("div", { className: "controls" }, heading, box, leftOut), pages);
}
