/** Nine digits tell any two 32-bit floats apart. */
const FLOAT32_DIGITS = 9;

function shortestFloat32(value: number): number {
  for (let digits = 1; digits < FLOAT32_DIGITS; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return Number(value.toPrecision(FLOAT32_DIGITS));
}

/**
 * A number as every view shows it. A whole number is exact, and a stored float has the fewest digits that give it back.
 * `digits` rounds a value that was worked out, such as a mean, and spares the digits before the point.
 */
export function numberText(value: number | bigint, digits?: number): string {
  if (Object.is(value, -0)) return "-0";
  if (typeof value === "bigint" || Number.isSafeInteger(value) || Number.isNaN(value)) return `${value}`;
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  if (digits === undefined) return `${Math.fround(value) === value ? shortestFloat32(value) : value}`;
  const hasLongWholePart = Math.abs(value) >= 10 ** digits && Math.abs(value) < Number.MAX_SAFE_INTEGER;
  return `${hasLongWholePart ? Math.round(value) : Number(value.toPrecision(digits))}`;
}

/** Orders names with their numbers by value, so that 9 comes before 10. */
export const compareNames: (a: string, b: string) => number = new Intl.Collator("en", { numeric: true }).compare;
