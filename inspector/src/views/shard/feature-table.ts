// The statistics of features, a row for each.
import { equalityText } from "../../../../src/example/conditions.js";
import { areAllDifferent, rangeText, SHOWN_VALUES, shownSpread } from "../../../../src/example/statistics/wording.js";
import { roundedText } from "../../../../src/text/rounded.js";
import type { FeatureStatistics, ValueCount } from "../../../../src/tfrecord/index.js";
import { hexText } from "../../ui/bytes.js";
import { cutList, cutText } from "../../ui/cut.js";
import { type Child, counted, el, grouped, link, muted } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { numberText } from "../../ui/numbers.js";
import { table } from "../../ui/table.js";
import { histogramButton } from "./histogram.js";
import { columnTitle } from "./record.js";

export interface TableContext {
  readonly job: Job;
  /** How many records there are in all. */
  readonly records: number;
  /** Turns to the records that meet a condition. */
  find(where: string): void;
}

const UNCOUNTED = "The values are too many, or too long, to count";

type Column = (feature: FeatureStatistics, context: TableContext) => Child;

function kindCell({ kind, kinds }: FeatureStatistics): Child {
  if (kind !== "mixed") return kind ?? muted("none");
  const lines = kinds.map((use) => el("div", {}, `${use.kind} in ${counted(use.rows, "record")}`));
  return el("div", { className: "bad" }, ...lines);
}

function figure(which: "min" | "max" | "mean"): Column {
  return (feature) => {
    const spread = shownSpread(feature);
    const value = spread[which];
    if (value === undefined) return undefined;
    const text = which === "mean" ? roundedText(value, spread) : numberText(value);
    return spread.isOfSizes ? el("span", {}, text, muted(value === 1 ? " byte" : " bytes")) : text;
  };
}

function flagged(count: number): Child {
  return count > 0 && el("strong", { className: "bad" }, grouped(count));
}

function leadTo(label: string, where: string, { find }: TableContext): HTMLElement {
  const lead = link(label, () => find(where));
  lead.title = `Find the records with ${where}`;
  return lead;
}

function nanCell({ name, nan }: FeatureStatistics, context: TableContext): Child {
  if (nan === 0) return undefined;
  const cell = leadTo(grouped(nan), equalityText(name, Number.NaN), context);
  cell.classList.add("bad");
  return cell;
}

function valueText(value: ValueCount["value"]): string {
  if (value instanceof Uint8Array) return hexText(value);
  return typeof value === "string" ? value || '""' : numberText(value);
}

function commonestCell({ name, commonest }: FeatureStatistics, context: TableContext): Child {
  if (!commonest) return el("span", { className: "muted", title: UNCOUNTED }, "not counted");
  if (areAllDifferent(commonest)) return muted("all different");
  const draw = ({ value, count }: ValueCount): Child =>
    el(
      "div",
      { className: "common" },
      leadTo(valueText(value), equalityText(name, value), context),
      muted(` ×${grouped(count)}`),
    );
  return commonest.length > 0 && cutList(commonest, draw, { shown: SHOWN_VALUES });
}

const COLUMNS: Record<string, Column> = {
  Feature: (feature) => el("div", { className: "row-name" }, cutText(columnTitle(feature), 80)),
  Kind: kindCell,
  Records: ({ rows }) => grouped(rows),
  "Absent from": ({ rows }, { records }) => flagged(records - rows),
  Steps: ({ minSteps, maxSteps = 0 }) => minSteps !== undefined && rangeText(minSteps, maxSteps),
  Length: ({ minLength, maxLength }) => rangeText(minLength, maxLength),
  Min: figure("min"),
  Max: figure("max"),
  Mean: figure("mean"),
  NaN: nanCell,
  Infinite: ({ inf }) => flagged(inf),
  Histogram: (feature, { job }) => histogramButton(job, feature),
  "Commonest values": commonestCell,
};
const WORDED = ["Feature", "Kind", "Histogram", "Commonest values"];

/** A column that would be empty is left out. */
export function featureTable(features: FeatureStatistics[], context: TableContext): HTMLElement {
  const columns = Object.entries(COLUMNS)
    .map(([title, cell]) => ({ title, cells: features.map((feature) => cell(feature, context)) }))
    .filter(({ cells }) => cells.some(Boolean));
  const titles = columns.map(({ title }) => title);
  const rows = features.map((_, row) => columns.map(({ cells }) => cells[row]));
  return table(titles, rows, { pinned: 1, numeric: titles.flatMap((title, i) => (WORDED.includes(title) ? [] : i)) });
}
