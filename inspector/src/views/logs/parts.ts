// Small pieces that the tabs share.
import { type Child, el } from "../../ui/dom.js";
import { filteredList } from "../../ui/filter.js";
import { inTurn, type Job } from "../../ui/job.js";

export function wrapping(...children: Child[]): HTMLElement {
  return el("div", { className: "wrapping" }, ...children);
}

/** Choices that several parts of the page follow. */
export class Watched {
  readonly #events = new EventTarget();

  changed(): void {
    this.#events.dispatchEvent(new Event("change"));
  }

  /** Calls `update` now, and after every change until the job ends. */
  watch({ signal }: Job, update: () => void): void {
    this.#events.addEventListener("change", update, { signal });
    update();
  }
}

/** Pages of cards, with a filter for their tags. A card's job ends when its page is turned. */
export function cardList<Item extends { tag: string }>(
  parent: Job,
  items: readonly Item[],
  card: (job: Job, item: Item) => HTMLElement,
): HTMLElement {
  const nextJob = inTurn(parent);
  const draw = (page: Item[]): HTMLElement => {
    const job = nextJob();
    return el("div", { className: "cards" }, ...page.map((item) => card(job, item)));
  };
  const list = filteredList(parent, { label: "Filter tags", items, textOf: ({ tag }) => tag, draw, pageSize: 12 });
  list.className = "card-list";
  return list;
}
