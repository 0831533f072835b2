/** Nine digits identify every 32-bit float. */
const MOST_DIGITS = 9;
/** Rounding a normal float to six digits finds any shorter form too, padded with zeros. */
const SURE_DIGITS = 6;
const SMALLEST_NORMAL = 2 ** -126;
/** A float with a finer bit than this has over ten digits, so it is never half-way between two of nine. */
const FINEST_TIE = 2 ** -14;

/** Rounds to so many digits. A float exactly half-way goes to the even digit, as in NumPy; `toPrecision` would go up. */
function nearestDecimal(float: number, digits: number): number {
  if (Number.isInteger(float / FINEST_TIE)) {
    const longer = float.toExponential(digits);
    if (/[02468]\.?5e/.test(longer) && Number(longer) === float) return Number(longer.replace("5e", "e"));
  }
  return Number(float.toPrecision(digits));
}

/** The number with the fewest decimal digits that rounds to the same 32 bits as `value`. */
export function shortestFloat(value: number): number {
  const float = Math.fround(value);
  if (float === 0 || !Number.isFinite(float)) return float;
  const size = Math.abs(float);
  // The floats above a power of two are twice as far apart as those below, so the nearest decimal may miss it
  // where one further up does not. This is the middle of the numbers that round to it.
  const middle = 2 ** Math.round(Math.log2(size)) === size ? float * (1 + 2 ** -26) : undefined;
  for (let digits = size < SMALLEST_NORMAL ? 1 : SURE_DIGITS; digits < MOST_DIGITS; digits++) {
    const nearest = nearestDecimal(float, digits);
    if (Math.fround(nearest) === float) return nearest;
    if (middle === undefined) continue;
    const above = Number(middle.toPrecision(digits));
    if (Math.fround(above) === float) return above;
  }
  return nearestDecimal(float, MOST_DIGITS);
}

/** A 32-bit float in its fewest digits, and never like an integer: `1.0`, `-0.0`, `1e-45`, `NaN`, `-Infinity`. */
export function floatText(value: number): string {
  const shortest = shortestFloat(value);
  const text = Object.is(shortest, -0) ? "-0" : `${shortest}`;
  return /^-?\d+$/.test(text) ? `${text}.0` : text;
}
