/** Nine digits identify every 32-bit float. */
const MOST_DIGITS = 9;
/** Rounding a normal float to six digits finds any shorter form too, padded with zeros. */
const SURE_DIGITS = 6;
const SMALLEST_NORMAL = 2 ** -126;
/** Powers of ten that a double holds exactly. They stop short of the three floats that need `roundByText`. */
const POWERS = /*@__PURE__*/ Array.from({ length: 19 }, (_, exponent) => Number(`1e${exponent}`));

/**
 * Rounds a positive float to so many decimal places, by one exact power of ten, which is many times quicker than
 * `toPrecision`. Undefined if there is no such power, or if the product cannot show which way to round.
 */
function roundByScaling(size: number, decimalPlaces: number): number | undefined {
  if (Math.abs(decimalPlaces) >= POWERS.length) return undefined;
  const power = POWERS[Math.abs(decimalPlaces)];
  const scaled = decimalPlaces < 0 ? size / power : size * power;
  const whole = Math.floor(scaled + 0.5);
  if (whole - scaled === 0.5) return undefined;
  return decimalPlaces < 0 ? whole * power : whole / power;
}

/** Rounds any positive float. One that is exactly half-way goes to the even digit, as in NumPy. */
function roundByText(size: number, digits: number): number {
  const longer = size.toExponential(digits);
  const roundsDown = /[02468]\.?5e/.test(longer) && Number(longer) === size;
  const nearest = Number(roundsDown ? longer.replace("5e", "e") : size.toPrecision(digits));
  // The floats above a power of two are twice as far apart as those below, so the nearest decimal may miss it
  // where the next one up does not. That is so of 2^-96, 2^87 and 2^90.
  return Math.fround(nearest) === size ? nearest : Number((size * (1 + 2 ** -26)).toPrecision(digits));
}

/** The number with the fewest decimal digits that rounds to the same 32 bits as `value`. */
export function shortestFloat(value: number): number {
  const float = Math.fround(value);
  if (float === 0 || !Number.isFinite(float)) return float;
  const size = Math.abs(float);
  const wholeDigits = Math.floor(Math.log10(size)) + 1;
  for (let digits = size < SMALLEST_NORMAL ? 1 : SURE_DIGITS; ; digits++) {
    const decimal = roundByScaling(size, digits - wholeDigits) ?? roundByText(size, digits);
    if (Math.fround(decimal) === size || digits === MOST_DIGITS) return float < 0 ? -decimal : decimal;
  }
}

/** A 32-bit float in its fewest digits, and never like an integer: `1.0`, `-0.0`, `1e-45`, `NaN`, `-Infinity`. */
export function floatText(value: number): string {
  const shortest = shortestFloat(value);
  if (Object.is(shortest, -0)) return "-0.0";
  // From 1e21 on, a number is written with an exponent.
  if (Number.isInteger(shortest) && Math.abs(shortest) < 1e21) return `${shortest}.0`;
  // This has the same digits, but V8 does not cache them, which for numbers that seldom repeat is a quarter of the work.
  return Number.isFinite(shortest) ? JSON.stringify(shortest) : `${shortest}`;
}
