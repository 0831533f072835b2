// Small pieces that the tabs share.
import { cutText } from "../../ui/cut.js";
import { type Child, el, nodes, setChildren } from "../../ui/dom.js";
import { FilteredList } from "../../ui/filter.js";
import { Job } from "../../ui/job.js";
import { entryIn } from "./contents.js";

export function wrapping(...children: Child[]): HTMLElement {
  return el("div", { className: "wrapping" }, ...children);
}

/** Gives a way to fill an element that leaves it alone, with its focus and what was opened in it, if the text is the same. */
export function filler(parent: HTMLElement): (...children: Child[]) => void {
  let shown: string | null = null;
  return (...children) => {
    const made = el("div", {}, ...nodes(children));
    if (made.textContent === shown) return;
    shown = made.textContent;
    parent.replaceChildren(...made.childNodes);
  };
}

export function descriptionLine(text: string): Child {
  return text !== "" && el("p", { className: "muted description" }, cutText(text, 200));
}

/** Pages of cards, with a filter for their tags. A card lasts, and so does its job, for as long as it is on the page. */
export function cardList<Item>(
  parent: Job,
  tagOf: (item: Item) => string,
  card: (job: Job, item: Item) => HTMLElement,
): FilteredList<Item> {
  const cards = new Map<Item, { job: Job; element: HTMLElement }>();
  const grid = el("div", { className: "cards" });
  const start = (item: Item): { job: Job; element: HTMLElement } => {
    const job = new Job(parent);
    return { job, element: card(job, item) };
  };
  const draw = (page: Item[]): HTMLElement => {
    for (const [item, { job }] of cards) {
      if (page.includes(item)) continue;
      job.stop();
      cards.delete(item);
    }
    setChildren(
      grid,
      page.map((item) => entryIn(cards, item, () => start(item)).element),
    );
    return grid;
  };
  const list = new FilteredList<Item>(parent, { label: "Filter tags", items: [], textOf: tagOf, draw, pageSize: 12 });
  list.root.className = "card-list";
  return list;
}
