// The runs, how each is drawn, and which of them are shown.
import { button, counted, el, muted, searchBox } from "../../ui/dom.js";
import { matcher } from "../../ui/filter.js";
import type { Job } from "../../ui/job.js";
import { compareNames } from "../../ui/numbers.js";
import { svg } from "../../ui/svg.js";
import { Watched } from "./parts.js";

export interface Run {
  readonly label: string;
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

export class Runs extends Watched {
  readonly all: readonly Run[];
  readonly unticked = new Set<Run>();
  query = "";
  readonly #byName: Map<string, Run>;

  constructor(folders: string[]) {
    super();
    const names = [...new Set(folders)].sort(compareNames);
    const start = sharedFolders(names).length;
    const top = folders.length > 1 ? "top folder" : "this log";
    this.#byName = new Map(
      names.map((name, i) => [name, { label: name === "." ? top : name.slice(start), style: styleOf(i) }]),
    );
    this.all = [...this.#byName.values()];
  }

  named(name: string): Run {
    return this.#byName.get(name) as Run;
  }

  passesFilter(run: Run): boolean {
    return matcher(this.query)(run.label);
  }

  isShown(run: Run): boolean {
    return !this.unticked.has(run) && this.passesFilter(run);
  }

  tick(runs: readonly Run[], isTicked: boolean): void {
    for (const run of runs) this.unticked[isTicked ? "delete" : "add"](run);
    this.changed();
  }
}

/** A short piece of the run's line. */
export function swatch({ style }: Run, className = "line"): SVGElement {
  const d = className === "line" ? "M1 5H25" : "M4 5h0M13 5h0M22 5h0";
  return svg("svg", { class: "swatch", style, "aria-hidden": "true" }, svg("path", { class: className, d }));
}

/** A filter and a checkbox for each run. There is none for a single run. */
export function runPicker(job: Job, runs: Runs): HTMLElement | undefined {
  if (runs.all.length < 2) return undefined;
  const filter = searchBox("Filter runs", () => {
    runs.query = filter.value;
    runs.changed();
  });
  const choices = runs.all.map((run) => {
    const box = el("input", { type: "checkbox", onchange: () => runs.tick([run], box.checked) });
    return { run, box, label: el("label", {}, box, swatch(run), el("span", {}, run.label)) };
  });
  const tickListed = (isTicked: boolean): void =>
    runs.tick(
      runs.all.filter((run) => runs.passesFilter(run)),
      isTicked,
    );
  const count = muted();
  runs.watch(job, () => {
    filter.value = runs.query;
    for (const { run, box, label } of choices)
      [box.checked, label.hidden] = [!runs.unticked.has(run), !runs.passesFilter(run)];
    const shown = runs.all.filter((run) => runs.isShown(run)).length;
    count.textContent = `${shown.toLocaleString("en")} of ${counted(runs.all.length, "run")} shown`;
  });
  const buttons = [button("All", () => tickListed(true)), button("None", () => tickListed(false))];
  return el(
    "div",
    { className: "run-picker", role: "group", ariaLabel: "Runs" },
    el("div", { className: "controls" }, filter, ...buttons, count),
    el("div", { className: "run-list" }, ...choices.map(({ label }) => label)),
  );
}
