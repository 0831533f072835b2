import { counted, el, grouped, link, muted } from "../ui/dom.js";
import { FilteredList } from "../ui/filter.js";
import type { Job } from "../ui/job.js";
import { table } from "../ui/table.js";
import type { Topic } from "./topics.js";

/** A list of the topics that folds away, with a filter. It is on the page only while there are several. */
export class Chooser {
  readonly root = el("div");
  readonly #count = muted();
  readonly #summary = el("summary", {}, "Choose a file ", this.#count);
  readonly #details = el("details", { className: "card chooser" }, this.#summary);
  /** It lists names, so that a file that only grows does not have it drawn again. */
  readonly #list: FilteredList<string>;
  #topics = new Map<string, Topic>();

  constructor(job: Job, onChoose: (name: string) => void) {
    const choose = (name: string): void => {
      this.#details.open = false;
      this.#summary.focus();
      onChoose(name);
    };
    const rowOf = (name: string): HTMLElement[] => {
      const { title, size } = this.#topics.get(name) ?? { title: name, size: 0 };
      const opener = link(title, () => choose(name));
      return [el("div", { className: "wrapping" }, opener), muted(counted(size, "byte"))];
    };
    this.#list = new FilteredList(job, {
      label: "Filter files",
      items: [],
      textOf: (name) => name,
      draw: (page) => table(["Name", "Size"], page.map(rowOf), { numeric: [1] }),
      pageSize: 12,
      onEnter: choose,
    });
    this.#details.append(this.#list.root);
    this.#details.ontoggle = () => {
      if (this.#details.open) this.#list.root.querySelector("input")?.focus();
    };
  }

  show(topics: readonly Topic[]): void {
    this.#topics = new Map(topics.map((topic) => [topic.name, topic]));
    this.#count.textContent = `(${grouped(topics.length)} to choose from)`;
    this.#list.setItems([...this.#topics.keys()]);
    if (topics.length < 2) this.#details.remove();
    else if (!this.#details.parentNode) this.root.append(this.#details);
  }
}
