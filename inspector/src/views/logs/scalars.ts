// A chart for each tag, and the settings that all of them follow.
import { withoutReplaced } from "../../../../src/events/curves.js";
import type { Setting } from "../../shell/place.js";
import { Watched } from "../../shell/watched.js";
import { openDialog } from "../../ui/dialog.js";
import { el, link, muted } from "../../ui/dom.js";
import { menu } from "../../ui/filter.js";
import type { Job } from "../../ui/job.js";
import { compareNames } from "../../ui/numbers.js";
import { Chart, type Scene } from "./chart.js";
import { entryIn } from "./contents.js";
import { AXES, lineOf } from "./lines.js";
import type { Logs } from "./logs.js";
import { cardList, descriptionLine, filler } from "./parts.js";
import { type Runs, runPicker } from "./runs.js";
import { Viewport } from "./viewport.js";

const HELP =
  "Point at the chart to read a step, and drag across it to zoom. With the keyboard, the arrow keys, Page Up, Page Down, Home and End move along the steps, and + and − zoom.";

/** The labels of the controls, by which the address knows them too. */
const LABELS = { axis: "Axis", log: "Log scale", smoothing: "Smoothing", replace: "Hide replaced points" };
const MOST_SMOOTHING = 0.99;
/** A drag changes the address no more often than this, because browsers refuse a flood of changes. */
const DRAG_PAUSE_MS = 300;

function smoothingOf({ value }: Setting): number {
  return Math.min(Math.max(Number(value) || 0, 0), MOST_SMOOTHING);
}

function checkbox(job: Job, label: string, title = ""): HTMLElement {
  const setting = job.place.setting(label);
  const box = el("input", { type: "checkbox", onchange: () => setting.set(box.checked ? "on" : "") });
  setting.watch(job.signal, (value) => {
    box.checked = value !== "";
  });
  return el("label", { title }, box, label);
}

function settingsBar(job: Job): HTMLElement {
  const smoothing = job.place.setting(LABELS.smoothing);
  const slider = el("input", { type: "range", min: "0", max: `${MOST_SMOOTHING}`, step: "0.01" });
  slider.ariaLabel = LABELS.smoothing;
  const apply = (): void => smoothing.set(slider.valueAsNumber > 0 ? slider.value : "");
  let appliedAt = 0;
  slider.onchange = apply;
  slider.oninput = ({ timeStamp }) => {
    if (timeStamp - appliedAt < DRAG_PAUSE_MS) return;
    appliedAt = timeStamp;
    apply();
  };
  const amount = muted();
  smoothing.watch(job.signal, () => {
    slider.valueAsNumber = smoothingOf(smoothing);
    amount.textContent = smoothingOf(smoothing).toFixed(2);
  });
  return el(
    "div",
    { className: "controls chart-settings" },
    menu(job, LABELS.axis, [...AXES], () => {}),
    checkbox(job, LABELS.log),
    el("label", {}, LABELS.smoothing, slider, amount),
    checkbox(job, LABELS.replace, "As in TensorBoard, a point replaces earlier ones whose step is the same or later"),
  );
}

/** The tags that most runs share come first. */
function tagsIn(logs: Logs): string[] {
  const runsByTag = new Map<string, Set<string>>();
  for (const { run, contents } of logs.files)
    for (const tag of contents.curves.keys()) entryIn(runsByTag, tag, () => new Set<string>()).add(run);
  return [...runsByTag].sort(([a, inA], [b, inB]) => inB.size - inA.size || compareNames(a, b)).map(([tag]) => tag);
}

/** It tells its charts when they must be drawn again. */
class Charts extends Watched {
  /** By axis and tag. */
  readonly #viewports = new Map<string, Viewport>();

  constructor(
    private readonly job: Job,
    private readonly logs: Logs,
    private readonly runs: Runs,
  ) {
    super();
    runs.watch(job, () => this.changed());
    for (const label of Object.values(LABELS)) job.place.setting(label).watch(job.signal, () => this.changed());
  }

  card(job: Job, tag: string): HTMLElement {
    const opener = link("Enlarge", () => this.#enlarge(tag));
    opener.ariaLabel = `Enlarge ${tag}`;
    const caption = el("figcaption", {}, el("span", {}, tag), opener);
    return el("figure", { className: "card log-card" }, caption, ...this.#chartOf(job, tag));
  }

  #enlarge(tag: string): void {
    const dialog = openDialog(this.job, tag);
    dialog.add(
      settingsBar(dialog),
      ...this.#chartOf(dialog, tag),
      runPicker(dialog, this.runs),
      el("p", {}, muted(HELP)),
    );
    // The card takes over the zoom and the step.
    dialog.signal.addEventListener("abort", () => this.changed());
  }

  #chartOf(job: Job, tag: string): HTMLElement[] {
    const chart = new Chart(job, tag, () => this.#sceneOf(tag));
    const about = el("div");
    const setAbout = filler(about);
    this.watch(job, () => {
      setAbout(descriptionLine(this.logs.descriptionOf(tag)));
      chart.drawSoon();
    });
    return [about, chart.root];
  }

  #sceneOf(tag: string): Scene {
    const { job, logs, runs } = this;
    const setting = (label: string): Setting => job.place.setting(label);
    const axis = AXES[Number(setting(LABELS.axis).value)] ?? AXES[0];
    const stored = logs.curvesOf(tag, (run) => runs.isShown(run)).sort((a, b) => compareNames(a.run, b.run));
    const curves = setting(LABELS.replace).value === "" ? stored : stored.map(withoutReplaced);
    return {
      lines: curves.map((curve) => lineOf(runs.named(curve.run), curve, axis)),
      look: { axis, isLog: setting(LABELS.log).value !== "", smoothing: smoothingOf(setting(LABELS.smoothing)) },
      view: entryIn(this.#viewports, `${axis} ${tag}`, () => new Viewport()),
    };
  }
}

export function showScalars(job: Job, logs: Logs, runs: Runs): void {
  const charts = new Charts(job, logs, runs);
  const list = cardList<string>(
    job,
    (tag) => tag,
    (page, tag) => charts.card(page, tag),
  );
  list.root.firstElementChild?.append(settingsBar(job));
  job.add(list.root);
  logs.watch(job, () => list.setItems(tagsIn(logs)));
}
