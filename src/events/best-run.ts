// Which of a tag's runs did best.
import { compareText } from "../text/compare.js";
import type { ScalarCurve } from "./curves.js";

/** The value of a curve that its run is judged by. */
export type Measure = "min" | "max" | "last";

/** A log does not say which way is better, so the last value goes by the tag's words, as in Keras's callbacks. */
const SCORE =
  /(?<![a-z])(acc|accuracy|auc|auroc|precision|recall|f1|m?ap|m?iou|dice|r2|bleu|rouge[a-z]*|psnr|ssim|top_?\d|score|reward|rew|return)s?(?![a-z])/;
const COST = /loss|(?<![a-z])err/;

/** Which value of a tag is its best, or undefined if its words do not say. */
export function bestMeasure(tag: string): Measure | undefined {
  const words = tag.replace(/([a-z]{2})([A-Z])/g, "$1 $2").toLowerCase();
  if (COST.test(words)) return "min";
  return SCORE.test(words) ? "max" : undefined;
}

/** Where a curve first has its least or greatest value, or its end. A NaN is neither, unless there is nothing else. */
export function positionOf({ values }: Pick<ScalarCurve, "values">, measure: Measure): number {
  if (measure === "last") return values.length - 1;
  const sign = measure === "min" ? 1 : -1;
  let best = 0;
  for (let position = 1; position < values.length; position++) {
    if (sign * values[position] < sign * values[best] || Number.isNaN(values[best])) best = position;
  }
  return best;
}

export function measureOf(curve: Pick<ScalarCurve, "values">, measure: Measure): number {
  return curve.values[positionOf(curve, measure)];
}

/** By tag, and then best first and NaN last. Runs that tie keep their order. */
export function bestFirst(curves: readonly ScalarCurve[], measure: Measure): ScalarCurve[] {
  const ranked = curves.map((curve) => {
    const isHighBetter = measure === "max" || (measure === "last" && bestMeasure(curve.tag) === "max");
    return { curve, cost: (isHighBetter ? -1 : 1) * measureOf(curve, measure) };
  });
  const byCost = (a: number, b: number): number => Number(Number.isNaN(a)) - Number(Number.isNaN(b)) || a - b || 0;
  return ranked
    .sort((a, b) => compareText(a.curve.tag, b.curve.tag) || byCost(a.cost, b.cost))
    .map(({ curve }) => curve);
}
