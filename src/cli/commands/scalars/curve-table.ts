// A row for each curve.
import { type Measure, measureOf, positionOf } from "../../../events/best-run.js";
import { type ScalarCurve, stepAt } from "../../../events/curves.js";
import { plural } from "../../../text/words.js";
import type { Output } from "../../output.js";
import { BARS, type Cell, printTable } from "../../table.js";

export function short(value: number): string {
  return `${Number(value.toPrecision(6))}`;
}

const SPARKLINE_WIDTH = 24;

/** Each bar is the mean of its share of the points. A share with a NaN or an infinity shows as `!`. */
function sparkline(values: number[]): string {
  const width = Math.min(values.length, SPARKLINE_WIDTH);
  const means = Array.from({ length: width }, (_, bar) => {
    const share = values.slice(
      Math.floor((bar * values.length) / width),
      Math.floor(((bar + 1) * values.length) / width),
    );
    return share.reduce((sum, value) => sum + value / share.length, 0);
  });
  const finite = means.filter(Number.isFinite);
  const low = Math.min(...finite);
  const range = Math.max(...finite) - low;
  return means
    .map((mean) => (Number.isFinite(mean) ? BARS[Math.round(((mean - low) / range || 0) * (BARS.length - 1))] : "!"))
    .join("");
}

type Column = [title: string, cell: (curve: ScalarCurve) => Cell];

function valueColumn(measure: Measure): Column {
  return [measure.toUpperCase(), (curve) => short(measureOf(curve, measure))];
}

function stepColumn(measure: Measure): Column {
  return [`${measure.toUpperCase()} STEP`, (curve) => stepAt(curve, positionOf(curve, measure))];
}

/** `sort` adds the step of the value that the curves are ordered by. */
export function printCurves(out: Output, curves: ScalarCurve[], sort: Measure | undefined): Promise<void> {
  const extreme = (measure: Measure): Column[] =>
    measure === sort ? [valueColumn(measure), stepColumn(measure)] : [valueColumn(measure)];
  const columns: Column[] = [
    ["RUN", ({ run }) => run],
    ["TAG", ({ tag }) => tag],
    ["COUNT", ({ values }) => values.length],
    stepColumn("last"),
    valueColumn("last"),
    ...extreme("min"),
    ...extreme("max"),
    ["TREND", ({ values }) => sparkline(values)],
  ];
  if (curves.some(({ restarts }) => restarts.length > 0))
    columns.push(["", ({ restarts }) => (restarts.length > 0 ? plural(restarts.length, "restart") : "")]);
  const titles = columns.map(([title]) => title);
  return printTable(
    out,
    titles,
    curves.map((curve) => columns.map(([, cell]) => cell(curve))),
  );
}
