import { button, el } from "./dom.js";
import { Job } from "./job.js";

export type TabParts = Record<string, (job: Job) => unknown>;

/**
 * Parts of a view, one in sight at a time. Each starts when it is first picked, and has its own settings, those of
 * `parent.place.within(label)`. The setting `tab` of the parent says which is in sight.
 */
export class Tabs {
  readonly #bar = el("div", { className: "tabs" });
  readonly #panel = el("div");
  readonly root = el("div", {}, this.#bar, this.#panel);
  readonly #buttons = new Map<string, HTMLElement>();
  readonly #started = new Map<string, Job>();
  #parts: TabParts = {};

  constructor(private readonly parent: Job) {
    parent.place.setting("tab").watch(parent.signal, () => this.#pick());
  }

  /** A later call may have more parts. Those that have started go on as they are. */
  show(parts: TabParts): void {
    this.#parts = parts;
    for (const [i, label] of Object.keys(parts).entries()) {
      if (this.#buttons.has(label)) continue;
      const tab = button(label, () => this.parent.place.setting("tab").visit(label));
      this.#buttons.set(label, tab);
      this.#bar.insertBefore(tab, this.#bar.children[i] ?? null);
    }
    this.#pick();
  }

  #pick(): void {
    const labels = Object.keys(this.#parts);
    const wanted = this.parent.place.setting("tab").value;
    const picked = labels.includes(wanted) ? wanted : labels.at(0);
    if (picked === undefined) return;
    for (const [label, tab] of this.#buttons) tab.ariaPressed = `${label === picked}`;
    const earlier = this.#started.get(picked);
    const job = earlier ?? new Job(this.parent, this.parent.place.within(picked));
    this.#started.set(picked, job);
    if (this.#panel.firstChild !== job.root) this.#panel.replaceChildren(job.root);
    const start = async (): Promise<unknown> => this.#parts[picked](job);
    if (!earlier) start().catch(job.fail);
  }
}

export function tabs(parent: Job, parts: TabParts): HTMLElement {
  const made = new Tabs(parent);
  made.show(parts);
  return made.root;
}
