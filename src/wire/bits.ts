// One 64-bit integer, seen also as its two halves. Converting through it is faster than bigint arithmetic.
export const int64 = /*@__PURE__*/ BigInt64Array.of(1n);
export const words = /*@__PURE__*/ new Int32Array(int64.buffer);

/** Where the halves lie in `words`, by this machine's byte order: the 1 above is in the low half. */
export const LOW = words[1];
export const HIGH = words[0];
