// The runs, how each is drawn, and which of them are shown.
import type { Place, Setting } from "../../shell/place.js";
import { Watched } from "../../shell/watched.js";
import { button, counted, el, grouped, muted, setChildren } from "../../ui/dom.js";
import { filterBox, matcher } from "../../ui/filter.js";
import { Job } from "../../ui/job.js";
import { compareNames } from "../../ui/numbers.js";
import { svg } from "../../ui/svg.js";
import { entryIn } from "./contents.js";

export interface Run {
  /** Its folder. */
  readonly name: string;
  /** It may grow longer when another run appears. */
  label: string;
  /** The CSS that gives its lines their colour and their dashes, which are the same in every chart. */
  readonly style: string;
}

/** Each can be seen on white and on near black. With the dashes, they tell 40 runs apart. */
const COLORS = [
  "#3b82f6",
  "#f97316",
  "#10b981",
  "#ec4899",
  "#8b5cf6",
  "#c9a400",
  "#06b6d4",
  "#dc2626",
  "#8a919e",
  "#a0622d",
];
const DASHES = ["none", "6 5", "0.5 4", "8 4 0.5 4"];

function styleOf(index: number): string {
  const dashes = DASHES[Math.floor(index / COLORS.length) % DASHES.length];
  return `color: ${COLORS[index % COLORS.length]}; --dashes: ${dashes}`;
}

/** The folders that every name starts with, which tell no run from another. */
function sharedFolders(names: string[]): string {
  const parent = (path: string): string => path.replace(/[^/]*\/?$/, "");
  let prefix = parent(names[0]);
  while (!names.every((name) => name.startsWith(prefix))) prefix = parent(prefix);
  return prefix;
}

const FILTER = "Filter runs";

/** It tells its watchers when the logs or the choice of runs change. The address keeps the choice. */
export class Runs extends Watched {
  all: readonly Run[] = [];
  readonly place: Place;
  /** A run stays here when it goes, so that it keeps its colour and no other run changes colour. */
  readonly #byName = new Map<string, Run>();
  /** The names of the runs that are not ticked, one on a line. */
  readonly #hidden: Setting;
  #unticked = new Set<string>();
  #matches = matcher("");

  constructor({ place, signal }: Job) {
    super();
    this.place = place;
    this.#hidden = place.setting("Hidden runs");
    this.#hidden.watch(signal, (text) => {
      this.#unticked = new Set(text.split("\n").filter(Boolean));
      this.changed();
    });
    place.setting(FILTER).watch(signal, (query) => {
      this.#matches = matcher(query);
      this.changed();
    });
  }

  /** Takes the folder of each log. */
  update(folders: string[]): void {
    const names = [...new Set(folders)].sort(compareNames);
    const start = names.length > 0 ? sharedFolders(names).length : 0;
    const top = folders.length > 1 ? "top folder" : "this log";
    this.all = names.map((name) => {
      const run = entryIn(this.#byName, name, () => ({ name, label: "", style: styleOf(this.#byName.size) }));
      run.label = name === "." ? top : name.slice(start);
      return run;
    });
    this.changed();
  }

  named(name: string): Run {
    return this.#byName.get(name) as Run;
  }

  passesFilter(run: Run): boolean {
    return this.#matches(run.label);
  }

  isTicked(run: Run): boolean {
    return !this.#unticked.has(run.name);
  }

  isShown(name: string): boolean {
    const run = this.named(name);
    return this.isTicked(run) && this.passesFilter(run);
  }

  tick(runs: readonly Run[], isTicked: boolean): void {
    const unticked = new Set(this.#unticked);
    for (const { name } of runs) unticked[isTicked ? "delete" : "add"](name);
    this.#hidden.set([...unticked].join("\n"));
  }
}

/** A short piece of the run's line. */
export function swatch({ style }: Run): SVGElement {
  return svg("svg", { class: "swatch", style, "aria-hidden": "true" }, svg("path", { class: "line", d: "M1 5H25" }));
}

function choiceOf(job: Job, runs: Runs, run: Run): HTMLElement {
  const box = el("input", { type: "checkbox", onchange: () => runs.tick([run], box.checked) });
  const name = el("span");
  const label = el("label", {}, box, swatch(run), name);
  runs.watch(job, () => {
    box.checked = runs.isTicked(run);
    name.textContent = run.label;
    label.hidden = !runs.passesFilter(run);
  });
  return label;
}

/** A filter and a checkbox for each run. It is hidden while there is a single run that shows. */
export function runPicker(job: Job, runs: Runs): HTMLElement {
  const filter = filterBox(new Job(job, runs.place), FILTER, () => {});
  const tickListed = (isTicked: boolean): void =>
    runs.tick(
      runs.all.filter((run) => runs.passesFilter(run)),
      isTicked,
    );
  const count = muted();
  const list = el("div", { className: "run-list" });
  const buttons = [button("All", () => tickListed(true)), button("None", () => tickListed(false))];
  const controls = el("div", { className: "controls" }, filter, ...buttons, count);
  const root = el("div", { className: "run-picker", role: "group", ariaLabel: "Runs" }, controls, list);
  const choices = new Map<Run, HTMLElement>();
  runs.watch(job, () => {
    setChildren(
      list,
      runs.all.map((run) => entryIn(choices, run, () => choiceOf(job, runs, run))),
    );
    const shown = runs.all.filter(({ name }) => runs.isShown(name)).length;
    count.textContent = `${grouped(shown)} of ${counted(runs.all.length, "run")} shown`;
    root.hidden = runs.all.length === 1 && shown === 1;
  });
  return root;
}
