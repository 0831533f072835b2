// Each feature of some shards in figures, and how many of their records have a flagged box.
import { SIDE_FEATURES } from "../../../../src/example/boxes.js";
import { mixedKindsText } from "../../../../src/example/statistics/wording.js";
import { summarizeExamples } from "../../../../src/tfrecord/index.js";
import type { OpenFile } from "../../files/open-file.js";
import type { Picked } from "../../files/picked.js";
import { button, counted, el, link, muted } from "../../ui/dom.js";
import { filteredList } from "../../ui/filter.js";
import { inTurn, type Job } from "../../ui/job.js";
import { featureTable } from "./feature-table.js";
import type { LabelMaps } from "./label-maps.js";
import { columnTitle } from "./record.js";
import { type Scope, scopeMenu } from "./scopes.js";
import { type Query, Search } from "./search.js";

export interface Finder {
  readonly labelMaps: LabelMaps;
  /** Turns to the records that meet a query. */
  find(query: Query): void;
}

const FLAGGED: Query = { where: "", onlyFlagged: true };

/** Undefined if the count did not come to its end. */
function countFlagged(job: Job, files: OpenFile[], labelMaps: LabelMaps): Promise<number | undefined> {
  return job.read("Checking the boxes", files, async (sources) => {
    let count = 0;
    // The statistics have told of the same damage.
    for await (const _ of new Search(FLAGGED, labelMaps, () => {}).matches(files, sources)) count++;
    return count;
  });
}

function flaggedLine(count: number, { find }: Finder): HTMLElement {
  if (count === 0) return el("p", {}, muted("No record has a flagged box."));
  const lead = link(`${counted(count, "record")} with a flagged box`, () => find(FLAGGED));
  lead.classList.add("bad");
  return el("p", {}, lead);
}

/** False if it was cancelled, or failed. */
async function summarize(job: Job, files: OpenFile[], finder: Finder): Promise<boolean> {
  const statistics = await job.read("Summing up the features", files, (sources, signal) =>
    summarizeExamples(sources, { recover: true, onWarning: job.warn, signal }),
  );
  if (!statistics) return false;
  const { records, features } = statistics;
  for (const feature of features) {
    if (feature.kind === "mixed") job.warn({ message: mixedKindsText(feature) });
  }
  const size = `${counted(features.length, "feature")} in ${counted(records, "record")}`;
  const context = { job, records, find: (where: string) => finder.find({ where, onlyFlagged: false }) };
  const boxes = el("div");
  job.add(
    boxes,
    filteredList(job, {
      label: "Filter features",
      heading: el("span", {}, el("strong", {}, size), ` of ${counted(files.length, "shard")}`),
      items: features,
      textOf: (feature) => columnTitle(feature),
      draw: (page) => featureTable(page, context),
    }),
  );
  if (!features.some(({ name }) => SIDE_FEATURES.includes(name))) return true;
  const flagged = await countFlagged(job, files, finder.labelMaps);
  if (flagged !== undefined) boxes.append(flaggedLine(flagged, finder));
  return flagged !== undefined;
}

export function showStatistics(parent: Job, picked: Picked, finder: Finder): void {
  const area = el("div");
  const nextJob = inTurn(parent);
  const start = async (scope: Scope): Promise<void> => {
    const job = nextJob();
    area.replaceChildren(job.root);
    try {
      if (await summarize(job, scope(job), finder)) return;
    } catch (error) {
      return job.fail(error);
    }
    if (job.signal.aborted) return;
    const again = button("Start again", () => start(scope));
    area.prepend(el("div", { className: "controls" }, again));
    // Cancel had the focus, and is gone.
    if (document.activeElement === document.body) again.focus();
  };
  parent.add(el("div", { className: "controls" }, scopeMenu(parent, picked, start)), area);
}
