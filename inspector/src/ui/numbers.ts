import { shortestFloat } from "../../../src/text/float.js";

function shortest(value: number): number {
  return Math.fround(value) === value ? shortestFloat(value) : value;
}

/**
 * A number as every view shows it. A whole number is exact, and a stored float has the fewest digits that give it back.
 * `digits` rounds a value that was worked out, such as a mean, and spares the digits before the point.
 */
export function numberText(value: number | bigint, digits?: number): string {
  if (Object.is(value, -0)) return "-0";
  if (typeof value === "bigint" || Number.isSafeInteger(value) || Number.isNaN(value)) return `${value}`;
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const isHuge = Math.abs(value) > Number.MAX_SAFE_INTEGER;
  const shown = digits === undefined ? shortest(value) : Number(value.toPrecision(digits));
  // Padded with zeros, it would pass for an exact whole number.
  if (isHuge) return shown.toExponential();
  return `${digits !== undefined && Math.abs(value) >= 10 ** digits ? Math.round(value) : shown}`;
}

/** Orders names with their numbers by value, so that 9 comes before 10. */
export const compareNames: (a: string, b: string) => number = new Intl.Collator("en", { numeric: true }).compare;
