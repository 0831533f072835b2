import { shortestFloat } from "../../../src/text/float.js";

/**
 * A number as every view shows it. A whole number is exact, and a stored float has the fewest digits that give it back.
 * `digits` rounds a value that was worked out, such as a mean, and spares the digits before the point.
 */
export function numberText(value: number | bigint, digits?: number): string {
  if (Object.is(value, -0)) return "-0";
  if (typeof value === "bigint" || Number.isSafeInteger(value) || Number.isNaN(value)) return `${value}`;
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  if (digits === undefined) return `${Math.fround(value) === value ? shortestFloat(value) : value}`;
  const hasLongWholePart = Math.abs(value) >= 10 ** digits && Math.abs(value) < Number.MAX_SAFE_INTEGER;
  return `${hasLongWholePart ? Math.round(value) : Number(value.toPrecision(digits))}`;
}

/** Orders names with their numbers by value, so that 9 comes before 10. */
export const compareNames: (a: string, b: string) => number = new Intl.Collator("en", { numeric: true }).compare;
