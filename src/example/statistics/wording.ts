// What to show of a feature's statistics, wherever they are shown.
import { plural } from "../../text/words.js";
import { labelOf } from "../spec.js";
import type { FeatureStatistics, ValueCount, ValueSpread } from "./types.js";

/** How many of the commonest values to show at first. */
export const SHOWN_VALUES = 3;

export function rangeText(min: number, max: number): string {
  return min === max ? `${min}` : `${min} to ${max}`;
}

/** Such as `float`, `int64 or float` and `steps of bytes`. */
export function kindText(kinds: readonly string[], isSequence: boolean): string {
  return `${isSequence ? "steps of " : ""}${kinds.join(" or ") || "no kind"}`;
}

/** The figures of a feature's numbers or, if it has only bytes, of their sizes. */
export function shownSpread(feature: FeatureStatistics): ValueSpread<bigint | number> & { isOfSizes: boolean } {
  const sizes = feature.min === undefined ? feature.sizes : undefined;
  const { min, max, mean, histogram } = sizes ?? feature;
  return { min, max, mean, histogram, isOfSizes: sizes !== undefined };
}

/** Whether no value is commoner than another, so that showing a few of them would mislead. */
export function areAllDifferent(commonest: readonly ValueCount[]): boolean {
  return commonest.length > SHOWN_VALUES && commonest[0].count === 1;
}

/** Says where a feature that changes kind first has each. */
export function mixedKindsText({ name, kinds }: FeatureStatistics): string {
  const uses = kinds.map(({ kind, rows, firstFile, firstIndex }) => {
    const file = firstFile === undefined ? "" : `${firstFile}, `;
    return `${kind} in ${plural(rows, "row")} (first in ${file}record ${firstIndex})`;
  });
  return `${labelOf(name)} changes kind: it is ${uses.join(", and ")}`;
}
