// Where a value lies along an axis, and which values get a label.

export type Range = readonly [min: number, max: number];

export interface Axis {
  readonly range: Range;
  /** Present if the axis counts in lots of `size`. Its range, fractions and ticks are then in those. */
  readonly unit?: { readonly name: string; readonly size: number };
  /** 0 at the start and 1 at the end. It is not finite for a value that the axis cannot show. */
  fraction(value: number): number;
  /** About this many round values. */
  ticks(count: number): number[];
}

/** A range this narrow, as a share of its size, has no room for ticks that differ in 15 digits. */
const NARROWEST = 1e-12;
/** Powers of ten below this lose digits. */
const SMALLEST = 1e-300;
/** A label longer than this is written with an exponent, if that is shorter. */
const PLAIN_LENGTH = 7;

/** Parsed, because a product such as 3 * 0.1 is not the number that it reads as. */
function scaled(whole: number, exponent: number): number {
  return Number(`${whole}e${exponent}`);
}

/** Multiples of 1, 2 or 5 times a power of ten, at least `least` apart. */
function roundValues([min, max]: Range, count: number, least: number): number[] {
  const gap = Math.max(max / count - min / count, least);
  const exponent = Math.floor(Math.log10(gap));
  const digit = [1, 2, 5].find((choice) => gap / scaled(1, exponent) < choice * 1.5) ?? 10;
  const first = Math.floor(min / scaled(digit, exponent));
  const values = Array.from({ length: 2 * count + 2 }, (_, i) => scaled((first + i) * digit, exponent));
  return [...new Set(values)].filter((value) => value >= min && value <= max);
}

function isTooNarrow([min, max]: Range): boolean {
  return max - min <= Math.max(Math.abs(max) * NARROWEST, SMALLEST);
}

function between([min, max]: Range, place: (value: number) => number): Axis["fraction"] {
  const start = place(min);
  const length = place(max) - start;
  return (value) => (place(value) - start) / length;
}

function evenAxis(range: Range, leastGap: number): Axis {
  // Halved, so that no difference overflows.
  const fraction = between(range, (value) => value / 2);
  return { range, fraction, ticks: (count) => roundValues(range, count, leastGap) };
}

export function linearAxis(range: Range): Axis {
  if (!isTooNarrow(range)) return evenAxis(range, 0);
  const margin = Math.abs(range[0]) > SMALLEST ? Math.abs(range[0]) / 10 : 1;
  return evenAxis([Math.max(range[0] - margin, -Number.MAX_VALUE), Math.min(range[1] + margin, Number.MAX_VALUE)], 0);
}

/** For steps and counts, whose ticks are whole. */
export function wholeAxis([min, max]: Range): Axis {
  const margin = min < max ? 0 : Math.max(Math.abs(min) * Number.EPSILON, 1);
  return evenAxis([min - margin, max + margin], 1);
}

const TIME_UNITS = [
  { name: "days", size: 86_400_000 },
  { name: "hours", size: 3_600_000 },
  { name: "minutes", size: 60_000 },
  { name: "seconds", size: 1000 },
];

/** For milliseconds. It is labelled in the largest unit of which the range reaches two. */
export function timeAxis(range: Range): Axis {
  const unit = TIME_UNITS.find(({ size }) => range[1] >= 2 * size) ?? TIME_UNITS[TIME_UNITS.length - 1];
  return { ...linearAxis([range[0] / unit.size, range[1] / unit.size]), unit };
}

/** The range must lie above 0. */
export function logAxis(given: Range): Axis {
  const range: Range = isTooNarrow(given)
    ? [given[0] / 2 || given[0], Math.min(given[1] * 2, Number.MAX_VALUE)]
    : given;
  const [low, high] = range.map(Math.log10);
  const ticks = (count: number): number[] => {
    if (high - low < 1) return roundValues(range, count, 0);
    if (high - low > count / 2) return roundValues([low, high], count, 1).map((exponent) => scaled(1, exponent));
    const exponents = Array.from({ length: Math.ceil(high - low) + 1 }, (_, i) => Math.floor(low) + i);
    const values = exponents.flatMap((exponent) => [1, 2, 5].map((digit) => scaled(digit, exponent)));
    return values.filter((value) => value >= range[0] && value <= range[1]);
  };
  return { range, fraction: between(range, Math.log10), ticks };
}

export function longest(labels: string[]): number {
  return Math.max(0, ...labels.map(({ length }) => length));
}

/** Labels in one style. Each has every digit of its tick, so no two are the same. */
export function labelsOf(ticks: number[]): string[] {
  const plain = ticks.map(String);
  const short = ticks.map((tick) => (tick === 0 ? "0" : tick.toExponential().replace("+", "")));
  return longest(plain) > PLAIN_LENGTH && longest(short) < longest(plain) ? short : plain;
}
