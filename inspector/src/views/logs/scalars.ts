// A chart for each tag, and the settings that all of them follow.
import type { ScalarCurve } from "../../../../src/events/index.js";
import type { OpenFile } from "../../files/open-file.js";
import { openDialog } from "../../ui/dialog.js";
import { counted, el, link, muted } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { compareNames } from "../../ui/numbers.js";
import { Chart } from "./chart.js";
import { type Line, type Points, replacedPoints } from "./lines.js";
import { loadCurves } from "./load.js";
import { cardList, Watched } from "./parts.js";
import { type Runs, runPicker } from "./runs.js";

class Settings extends Watched {
  isLog = false;
  smoothing = 0;
  /** The points that restarts replaced, while they are shown. */
  replaced = new Map<ScalarCurve, Points>();
}

interface Tag {
  readonly tag: string;
  readonly curves: ScalarCurve[];
}

const HELP =
  "Point at the chart to read a step, and drag across it to zoom. With the keyboard, the arrow keys, Page Up, Page Down, Home and End move along the steps, and + and − zoom.";

/** The tags that most runs share come first. */
function byTag(curves: ScalarCurve[]): Tag[] {
  const tags = new Map<string, Tag>();
  for (const curve of curves.toSorted((a, b) => compareNames(a.run, b.run))) {
    if (!tags.has(curve.tag)) tags.set(curve.tag, { tag: curve.tag, curves: [] });
    tags.get(curve.tag)?.curves.push(curve);
  }
  return [...tags.values()].sort((a, b) => b.curves.length - a.curves.length || compareNames(a.tag, b.tag));
}

function settingsBar(job: Job, settings: Settings): HTMLElement {
  const update = (): void => {
    [settings.isLog, settings.smoothing] = [log.checked, smoothing.valueAsNumber];
    settings.changed();
  };
  const log = el("input", { type: "checkbox", onchange: update });
  const smoothing = el("input", { type: "range", min: "0", max: "0.99", step: "0.01", oninput: update });
  const amount = muted();
  settings.watch(job, () => {
    [log.checked, smoothing.valueAsNumber] = [settings.isLog, settings.smoothing];
    amount.textContent = settings.smoothing.toFixed(2);
  });
  const labels = [el("label", {}, log, "Log scale"), el("label", {}, "Smoothing", smoothing)];
  return el("div", { className: "controls chart-settings" }, ...labels, amount);
}

function droppedIn(curves: ScalarCurve[]): number {
  return curves.reduce((sum, { dropped = 0 }) => sum + dropped, 0);
}

/** Counts the points that restarts replaced, and offers to show them. */
function restartNotice(job: Job, files: OpenFile[], curves: ScalarCurve[], settings: Settings): HTMLElement | false {
  const cut = curves.filter(({ dropped }) => dropped);
  const keyOf = ({ run, tag }: ScalarCurve): string => JSON.stringify([run, tag]);
  const load = async (): Promise<Settings["replaced"]> => {
    const stored = new Map((await loadCurves(job, files, true))?.map((curve) => [keyOf(curve), curve]));
    const pairs = cut.map((curve) => [curve, replacedPoints(stored.get(keyOf(curve)) ?? curve, curve)] as const);
    return new Map(pairs.filter(([, { steps }]) => steps.length > 0));
  };
  const toggle = async (): Promise<void> => {
    const replaced = box.checked && (await load());
    // The box may have been cleared during the wait, and the wait cancelled.
    settings.replaced = (box.checked && replaced) || new Map();
    box.checked = settings.replaced.size > 0;
    settings.changed();
  };
  const box = el("input", { type: "checkbox", onchange: toggle });
  const where = counted(new Set(cut.map(({ run }) => run)).size, "run");
  const text = `Steps repeat or go back in ${where}, as after a restart, so later points replace ${counted(droppedIn(cut), "earlier point")}.`;
  return (
    cut.length > 0 &&
    el("div", { className: "controls notice", role: "status" }, text, el("label", {}, box, "Show replaced points"))
  );
}

function chartOf(job: Job, { tag, curves }: Tag, runs: Runs, settings: Settings): HTMLElement {
  const chart = new Chart(job, tag);
  const note = muted();
  const linesOf = (curve: ScalarCurve): Line[] => {
    const [run, replaced] = [runs.named(curve.run), settings.replaced.get(curve)];
    return [{ ...curve, run, isReplaced: false }, ...(replaced ? [{ ...replaced, run, isReplaced: true }] : [])];
  };
  const update = (): void => {
    const shown = curves.filter(({ run }) => runs.isShown(runs.named(run)));
    const dropped = settings.replaced.size > 0 ? 0 : droppedIn(shown);
    note.textContent = dropped > 0 ? `Not shown: ${counted(dropped, "replaced point")}.` : "";
    chart.show(shown.flatMap(linesOf), settings);
  };
  runs.watch(job, update);
  settings.watch(job, update);
  chart.root.append(note);
  return chart.root;
}

export function showScalars(job: Job, files: OpenFile[], runs: Runs, curves: ScalarCurve[]): void {
  const settings = new Settings();
  const enlarge = (tag: Tag): void => {
    const dialog = openDialog(job, tag.tag);
    const chart = chartOf(dialog, tag, runs, settings);
    dialog.add(settingsBar(dialog, settings), chart, runPicker(dialog, runs), el("p", {}, muted(HELP)));
  };
  const card = (page: Job, tag: Tag): HTMLElement => {
    const opener = link("Enlarge", () => enlarge(tag));
    opener.ariaLabel = `Enlarge ${tag.tag}`;
    const caption = el("figcaption", {}, el("span", {}, tag.tag), opener);
    return el("figure", { className: "card log-card" }, caption, chartOf(page, tag, runs, settings));
  };
  const list = cardList(job, byTag(curves), card);
  list.firstElementChild?.append(settingsBar(job, settings));
  job.add(restartNotice(job, files, curves, settings), list);
}
