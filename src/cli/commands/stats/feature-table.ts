// The statistics of a data set's features, as a table.

import { valueJson } from "../../../example/rows/format-row.js";
import type { FeatureStatistics, ValueCount, ValueHistogram } from "../../../example/statistics/types.js";
import {
  areAllDifferent,
  kindText,
  rangeText,
  SHOWN_VALUES,
  shownSpread,
} from "../../../example/statistics/wording.js";
import { floatText } from "../../../text/float.js";
import { roundedText } from "../../../text/rounded.js";
import type { Output } from "../../output.js";
import { BARS, type Cell, printTable } from "../../table.js";

const SHOWN_CHARACTERS = 24;

/** A number that no 32-bit float holds is an integer, of a feature that changes kind. */
function numberText(value: number): string {
  return Object.is(Math.fround(value), value) ? floatText(value) : `${value}`;
}

function figure(feature: FeatureStatistics, which: "min" | "max" | "mean"): Cell {
  const spread = shownSpread(feature);
  const value = spread[which];
  if (value === undefined) return undefined;
  if (spread.isOfSizes) return `${Number(Number(value).toFixed(1))} B`;
  if (which === "mean") return roundedText(value, spread);
  return typeof value === "bigint" ? value : numberText(value);
}

/** Only an empty bin is blank, so that a lone outlier shows. */
function barsOf({ counts }: ValueHistogram): string {
  const most = Math.max(...counts);
  return counts.map((count) => (count === 0 ? " " : BARS[Math.ceil((count / most) * BARS.length) - 1])).join("");
}

function valueText(value: ValueCount["value"]): string {
  const text =
    typeof value === "string"
      ? JSON.stringify(value)
      : typeof value === "number"
        ? numberText(value)
        : valueJson(value);
  const characters = [...text];
  return characters.length > SHOWN_CHARACTERS ? `${characters.slice(0, SHOWN_CHARACTERS).join("")}…` : text;
}

function commonestText(commonest: ValueCount[]): string {
  if (areAllDifferent(commonest)) return "all different";
  const shown = commonest.slice(0, SHOWN_VALUES).map(({ value, count }) => `${valueText(value)} ×${count}`);
  const rest = commonest.length - shown.length;
  return `${shown.join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`;
}

const COLUMNS: Record<string, (feature: FeatureStatistics) => Cell> = {
  NAME: ({ name }) => name || '""',
  KIND: ({ kinds, isSequence }) =>
    kindText(
      kinds.map(({ kind }) => kind),
      isSequence,
    ),
  ROWS: ({ rows }) => rows,
  STEPS: ({ minSteps, maxSteps = 0 }) => (minSteps === undefined ? undefined : rangeText(minSteps, maxSteps)),
  LENGTH: ({ minLength, maxLength }) => rangeText(minLength, maxLength),
  MIN: (feature) => figure(feature, "min"),
  MAX: (feature) => figure(feature, "max"),
  MEAN: (feature) => figure(feature, "mean"),
  NAN: ({ kinds, nan }) => (kinds.some(({ kind }) => kind === "float") ? nan : undefined),
  INF: ({ inf }) => inf || undefined,
  HISTOGRAM: (feature) => {
    const { histogram } = shownSpread(feature);
    return histogram && barsOf(histogram);
  },
  COMMONEST: ({ commonest }) => (commonest?.length ? commonestText(commonest) : undefined),
};

/** A column that would be empty is left out. */
export function printFeatureTable(out: Output, features: FeatureStatistics[]): Promise<void> {
  const columns = Object.entries(COLUMNS).filter(([, cell]) => features.some((feature) => cell(feature) !== undefined));
  const rows = features.map((feature) => columns.map(([, cell]) => cell(feature)));
  return printTable(
    out,
    columns.map(([title]) => title),
    rows,
  );
}
