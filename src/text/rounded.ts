// Figures that were worked out, such as means, as text that does not pass for exact.

const LEAST_DIGITS = 6;
/** A double gives back any decimal of fifteen digits, and seventeen identify every double. */
const SURE_DIGITS = 15;
const MOST_DIGITS = 17;

type Figure = number | bigint;

/** The least and the greatest of the values that a figure stands for. */
export interface ValueRange {
  readonly min?: Figure | undefined;
  readonly max?: Figure | undefined;
}

function distance(a: Figure, b: Figure): number {
  return Math.abs(typeof a === "bigint" && typeof b === "bigint" ? Number(a - b) : Number(a) - Number(b));
}

/** As many digits as give the first two of the distance to the nearer end of the range. */
function digitsWithin(value: Figure, { min, max }: ValueRange): number {
  if (min === undefined || max === undefined || min === max || value === 0) return LEAST_DIGITS;
  const room = Math.min(distance(value, min), distance(value, max));
  const digits = Math.floor(Math.log10(Math.abs(Number(value)))) - Math.floor(Math.log10(room)) + 2;
  return Math.min(Math.max(digits, LEAST_DIGITS), MOST_DIGITS);
}

/**
 * A finite figure in six digits, or in as many more as tell it apart from the ends of its range. If digits before the
 * point are dropped it has an exponent, because zeros in their place would look exact. A `bigint` stands for the
 * nearest whole number, so if it needs all its digits it starts with `≈`.
 */
export function roundedText(value: Figure, range: ValueRange = {}): string {
  const { min, max } = range;
  if (min === max && (typeof min === "bigint" || Number.isSafeInteger(min))) return `${min}`;
  const digits = digitsWithin(value, range);
  if (typeof value === "bigint" && digits > SURE_DIGITS) return `≈${value}`;
  const text = Number(value).toPrecision(digits);
  return text.includes("e+") ? text : `${Number(text)}`;
}
