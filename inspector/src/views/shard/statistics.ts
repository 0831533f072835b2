// Each feature of a shard, or of all the shards of its set, in figures.
import {
  type ExampleStatistics,
  type FeatureStatistics,
  summarizeExamples,
  type ValueCount,
} from "../../../../src/tfrecord/index.js";
import type { OpenFile } from "../../files/open-file.js";
import { hexText } from "../../ui/bytes.js";
import { cutList, cutText } from "../../ui/cut.js";
import { type Child, counted, el, muted, select } from "../../ui/dom.js";
import { filteredList } from "../../ui/filter.js";
import { inTurn, type Job } from "../../ui/job.js";
import { numberText } from "../../ui/numbers.js";
import { table } from "../../ui/table.js";
import { histogramButton } from "./histogram.js";
import { columnTitle } from "./record.js";

const MEAN_DIGITS = 6;
const SHOWN_VALUES = 3;
/** The part of a name in which the shards of one set differ. */
const SHARD_NUMBER = /\d+(?=-of-\d+[^/]*$)|(?<=(^|\/)part-([mr]-)?)\d+/;

type Column = (feature: FeatureStatistics, records: number, job: Job) => Child;

function rangeText(min: number, max: number): string {
  return min === max ? `${min}` : `${min} to ${max}`;
}

function kindCell({ kind, kinds }: FeatureStatistics): Child {
  if (kind !== "mixed") return kind ?? muted("none");
  const lines = kinds.map((use) => el("div", {}, `${use.kind} in ${counted(use.rows, "record")}`));
  return el("div", { className: "bad" }, ...lines);
}

/** A feature that has only bytes shows their sizes. */
function figure(which: "min" | "max" | "mean"): Column {
  const digits = which === "mean" ? MEAN_DIGITS : undefined;
  return (feature) => {
    const [value, size] = [feature[which], feature.sizes?.[which]];
    if (value !== undefined) return numberText(value, digits);
    return size !== undefined && el("span", {}, numberText(size, digits), muted(size === 1 ? " byte" : " bytes"));
  };
}

function flagged(count: number): Child {
  return count > 0 && el("strong", { className: "bad" }, count.toLocaleString("en"));
}

function valueCount({ value, count }: ValueCount): Child {
  const text = value instanceof Uint8Array ? hexText(value) : typeof value === "string" ? value : numberText(value);
  return el("span", {}, text ? cutText(text, 40) : muted('""'), muted(` ×${count.toLocaleString("en")}`));
}

function commonestCell({ commonest }: FeatureStatistics): Child {
  if (!commonest) return muted("too many or too long to count");
  if (commonest.length > SHOWN_VALUES && commonest[0].count === 1) return muted("all different");
  return commonest.length > 0 && cutList(commonest, valueCount, { shown: SHOWN_VALUES });
}

const COLUMNS: Record<string, Column> = {
  Feature: (feature) => cutText(columnTitle(feature), 80),
  Kind: kindCell,
  Records: ({ rows }) => rows.toLocaleString("en"),
  "Absent from": ({ rows }, records) => flagged(records - rows),
  Steps: ({ minSteps, maxSteps = 0 }) => minSteps !== undefined && rangeText(minSteps, maxSteps),
  Length: ({ minLength, maxLength }) => rangeText(minLength, maxLength),
  Min: figure("min"),
  Max: figure("max"),
  Mean: figure("mean"),
  NaN: ({ nan }) => flagged(nan),
  Infinite: ({ inf }) => flagged(inf),
  Histogram: (feature, _, job) => histogramButton(job, feature),
  "Commonest values": commonestCell,
};
const WORDED = ["Feature", "Kind", "Histogram", "Commonest values"];

/** A column that would be empty is left out. */
function featureTable(job: Job, features: FeatureStatistics[], records: number): HTMLElement {
  const columns = Object.entries(COLUMNS)
    .map(([title, cell]) => ({ title, cells: features.map((feature) => cell(feature, records, job)) }))
    .filter(({ cells }) => cells.some(Boolean));
  const titles = columns.map(({ title }) => title);
  const rows = features.map((_, row) => columns.map(({ cells }) => cells[row]));
  return table(titles, rows, { pinned: 1, numeric: titles.flatMap((title, i) => (WORDED.includes(title) ? [] : i)) });
}

function showFeatures(job: Job, { records, features }: ExampleStatistics): void {
  job.add(
    filteredList(job, {
      label: "Filter features",
      heading: el("strong", {}, `${counted(features.length, "feature")} in ${counted(records, "record")}`),
      items: features,
      textOf: (feature) => columnTitle(feature),
      draw: (page) => featureTable(job, page, records),
    }),
  );
}

export async function showStatistics(parent: Job, file: OpenFile, folder: readonly OpenFile[]): Promise<void> {
  const setOf = ({ name }: OpenFile): string => name.replace(SHARD_NUMBER, "#");
  const set = setOf(file);
  const choices = [[file], folder.filter((other) => setOf(other) === set)];
  const area = el("div");
  const nextJob = inTurn(parent);
  const summarize = async (choice: number): Promise<void> => {
    const job = nextJob();
    area.replaceChildren(job.root);
    const statistics = await job.read("Summing up the features", choices[choice], (sources, signal) =>
      summarizeExamples(sources, { recover: true, onWarning: job.warn, signal }),
    );
    if (statistics) showFeatures(job, statistics);
  };
  const shards = choices[1].length;
  parent.add(shards > 1 && select("Over", ["this shard", `all ${counted(shards, "shard")} here`], summarize), area);
  await summarize(0);
}
