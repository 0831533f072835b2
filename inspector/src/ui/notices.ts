import { cutList, cutText } from "./cut.js";
import { counted, el } from "./dom.js";

const SHOWN = 20;

/** Errors, or warnings. Each is said once. Those after the 20th are counted, and can be opened. */
export class Notices {
  readonly root = el("div");
  readonly #said = new Set<string>();
  readonly #count = el("summary");
  readonly #list = el("div");
  readonly #rest = el("details", { ontoggle: () => this.#drawRest() }, this.#count, this.#list);

  constructor(private readonly kind: "error" | "warning") {
    this.#rest.className = `notice ${kind}`;
  }

  add(text: string): void {
    if (this.#said.has(text)) return;
    const beyond = this.#said.add(text).size - SHOWN;
    if (beyond <= 0) {
      const role = this.kind === "error" ? "alert" : "status";
      this.root.append(el("p", { className: `notice ${this.kind}`, role }, cutText(text, 600)));
      return;
    }
    if (beyond === 1) this.root.append(this.#rest);
    this.#count.textContent = counted(beyond, `more ${this.kind}`);
    // The list that is open no longer has them all.
    this.#rest.open = false;
  }

  #drawRest(): void {
    const texts = this.#rest.open ? [...this.#said].slice(SHOWN) : [];
    this.#list.replaceChildren(cutList(texts, (text) => cutText(text, 600), { shown: 100 }));
  }
}
