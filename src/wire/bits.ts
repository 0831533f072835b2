// One 64-bit integer, seen also as its two halves. Converting through it is faster than bigint arithmetic.
const int64 = /*@__PURE__*/ BigInt64Array.of(1n);
const words = /*@__PURE__*/ new Int32Array(int64.buffer);

/** Where the halves lie in `words`, by this machine's byte order: the 1 above is in the low half. */
const LOW = words[1];
const HIGH = words[0];

/** The index, 0 or 1, of the low half of an item of a `BigInt64Array`. */
export function lowWordIndex(): number {
  return LOW;
}

export function fromWords(low: number, high: number): bigint {
  words[LOW] = low;
  words[HIGH] = high;
  return int64[0];
}

export function lowWord(value: bigint): number {
  int64[0] = value;
  return words[LOW];
}

export function highWord(value: bigint): number {
  int64[0] = value;
  return words[HIGH];
}
