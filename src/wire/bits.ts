// Eight bytes seen as each kind of number. Converting through them is faster than bigint
// arithmetic, and than making a DataView for each small message.
const scratch = /*@__PURE__*/ new ArrayBuffer(8);
export const words = /*@__PURE__*/ new Int32Array(scratch);
export const float32 = /*@__PURE__*/ new Float32Array(scratch);
export const float64 = /*@__PURE__*/ new Float64Array(scratch);
export const int64 = /*@__PURE__*/ new BigInt64Array(scratch);
export const uint64 = /*@__PURE__*/ new BigUint64Array(scratch);

/** Where the halves of a 64-bit value lie in `words`, by this machine's byte order. */
export const HIGH = /*@__PURE__*/ (() => new Uint8Array(Uint16Array.of(1).buffer)[0])();
export const LOW = /*@__PURE__*/ (() => 1 - HIGH)();
