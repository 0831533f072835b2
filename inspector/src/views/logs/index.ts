// TensorBoard logs: a picker for the runs, and a tab for each kind of value that they hold.
import "./logs.css";
import type { Folder } from "../../files/folder.js";
import { el } from "../../ui/dom.js";
import { Job } from "../../ui/job.js";
import { tabs } from "../../ui/tabs.js";
import { drawHistogram } from "./histogram.js";
import { showHparams } from "./hparams.js";
import { loadContents, loadCurves, runOf } from "./load.js";
import { drawClips, drawImages, drawText } from "./media.js";
import { showOthers } from "./others.js";
import { Runs, runPicker } from "./runs.js";
import { showScalars } from "./scalars.js";
import { type Series, type SeriesView, showSeries } from "./series.js";

export async function show(job: Job, folder: Folder, isLog: (name: string) => boolean): Promise<void> {
  const files = folder.files.filter(({ name }) => isLog(name));
  const curves = await loadCurves(job, files);
  if (!curves) return;
  const runs = new Runs(files.map((file) => runOf(file, files)));
  const scalars = new Job(job);
  const body = el("div", {}, scalars.root);
  job.add(runPicker(job, runs), body);
  // The charts need not wait for the rest.
  if (curves.length > 0) showScalars(scalars, files, runs, curves);
  const { histogram, image, text, audio, sessions, others } = await loadContents(job, files);
  if (job.signal.aborted) return;

  const parts: Record<string, (tab: Job) => unknown> = {};
  const addSeries = <Content>(label: string, series: Series<Content>[], draw: SeriesView<Content>): void => {
    if (series.length > 0) parts[label] = (tab) => showSeries(tab, runs, series, draw);
  };
  if (curves.length > 0) parts.Scalars = (tab) => tab.add(scalars.root);
  addSeries("Histograms", histogram, drawHistogram);
  addSeries("Images", image, drawImages);
  addSeries("Text", text, drawText);
  addSeries("Audio", audio, drawClips);
  if (sessions.length > 0) parts.Hyperparameters = (tab) => showHparams(tab, runs, sessions, curves);
  if (Object.keys(parts).length === 0) body.before(el("p", {}, "Nothing was found that this page can draw."));
  parts["Not drawn"] = (tab) => showOthers(tab, files, runs, others);

  // Moving the charts into their tab would take the focus from them.
  const focused = document.activeElement as HTMLElement | null;
  body.replaceChildren(tabs(job, parts));
  focused?.focus({ preventScroll: true });
}
