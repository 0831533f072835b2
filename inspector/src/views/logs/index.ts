// TensorBoard logs: a picker for the runs, and a tab for each kind of value that they hold.
import "./logs.css";
import type { Folder } from "../../files/folder.js";
import { el } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { type TabParts, Tabs } from "../../ui/tabs.js";
import type { SeriesKind } from "./contents.js";
import { drawHistogram } from "./histogram.js";
import { showHparams } from "./hparams.js";
import { Logs } from "./logs.js";
import { drawClips, drawImages, drawText } from "./media.js";
import { showOthers } from "./others.js";
import { Runs, runPicker } from "./runs.js";
import { showScalars } from "./scalars.js";
import { type SeriesView, showSeries } from "./series.js";

function drawnParts(logs: Logs, runs: Runs): TabParts {
  const all = logs.files.map(({ contents }) => contents);
  const parts: TabParts = {};
  const addSeries = <Kind extends SeriesKind>(label: string, kind: Kind, draw: SeriesView<Kind>): void => {
    if (all.some(({ series }) => series.has(kind))) parts[label] = (tab) => showSeries(tab, logs, runs, kind, draw);
  };
  if (all.some(({ curves }) => curves.size > 0)) parts.Scalars = (tab) => showScalars(tab, logs, runs);
  addSeries("Histograms", "histogram", drawHistogram);
  addSeries("Images", "image", drawImages);
  addSeries("Text", "text", drawText);
  addSeries("Audio", "audio", drawClips);
  if (all.some(({ starts }) => starts.length > 0)) parts.Hyperparameters = (tab) => showHparams(tab, logs, runs);
  return parts;
}

export async function show(job: Job, folder: Folder, isLog: (name: string) => boolean): Promise<void> {
  const logs = new Logs(job, folder, isLog);
  await logs.follow();
  if (job.signal.aborted) return;
  const runs = new Runs(job);
  const tabs = new Tabs(job);
  const nothing = el("p", {}, `Nothing was found that this page can draw${folder.isLive ? ", so far" : ""}.`);
  job.add(logs.status, runPicker(job, runs), nothing, tabs.root);
  /** A tab stays when its logs go, since they may come back. */
  const seen: TabParts = {};
  logs.watch(job, () => {
    runs.update(logs.files.map(({ run }) => run));
    const parts = drawnParts(logs, runs);
    Object.assign(seen, parts);
    nothing.hidden = Object.keys(parts).length > 0;
    tabs.show({ ...parts, ...seen, "Not drawn": (tab) => showOthers(tab, logs, runs) });
  });
}
