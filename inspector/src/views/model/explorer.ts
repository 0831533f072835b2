// The window in which nodes and functions open, and lead to one another.
import { openDialog } from "../../ui/dialog.js";
import { type Child, el, link, muted } from "../../ui/dom.js";
import { Job } from "../../ui/job.js";
import type { Links, Place } from "./links.js";
import { showScope, showVertex } from "./places.js";
import { Scope } from "./scope.js";

export class Explorer implements Links {
  readonly #functions: Map<string, Scope>;
  readonly #area = el("div", { className: "explorer" });
  #dialog: Job | undefined;
  #shown: Job | undefined;
  /** The places that were opened since the window was, which "Back" retraces. */
  #trail: Place[] = [];

  constructor(
    private readonly job: Job,
    private readonly title: string,
    functions: Scope[],
  ) {
    this.#functions = new Map(functions.map((scope) => [scope.name, scope]));
  }

  link(place: Place, label = place.name): HTMLElement {
    return link(label, () => this.open(place));
  }

  hasFunction(name: string): boolean {
    return this.#functions.has(name);
  }

  functionLink(name: string): Child {
    const scope = this.#functions.get(name);
    return scope ? this.link(scope) : el("span", {}, name, muted(" (the model does not define it)"));
  }

  open(place: Place): void {
    if (!this.#dialog || this.#dialog.signal.aborted) {
      this.#dialog = openDialog(this.job, this.title);
      this.#dialog.add(this.#area);
      this.#trail = [];
    }
    this.#shown?.stop();
    const job = new Job(this.#dialog);
    this.#shown = job;
    const previous = this.#trail.at(-1);
    this.#trail.push(place);
    const heading = el(
      "h3",
      { tabIndex: -1 },
      place instanceof Scope ? (place.functionName ?? "The main graph") : place.name,
    );
    const back = previous && link(`Back to ${previous.name}`, () => this.open(this.#trail.splice(-2)[0]));
    this.#area.replaceChildren(el("div", { className: "controls" }, heading, back), job.root);
    if (place instanceof Scope) showScope(job, place, this);
    else showVertex(job, place, this);
    heading.focus({ preventScroll: true });
    this.#area.closest("dialog")?.scrollTo(0, 0);
  }
}
