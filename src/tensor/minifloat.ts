// Floats of 8 and 16 bits: a sign, then exponent bits, then fraction bits.

export interface Minifloat {
  readonly exponentBits: number;
  readonly fractionBits: number;
  readonly bias: number;
  /**
   * `ieee` keeps the top exponent for infinities and NaNs. `fn` has no infinity, and all ones is NaN.
   * `fnuz` has no infinity either, and the pattern of −0 is NaN.
   */
  readonly specials: "ieee" | "fn" | "fnuz";
}

function signBitOf({ exponentBits, fractionBits }: Minifloat): number {
  return 1 << (exponentBits + fractionBits);
}

function infinityOf({ exponentBits, fractionBits }: Minifloat): number {
  return ((1 << exponentBits) - 1) << fractionBits;
}

function widen(format: Minifloat, bits: number): number {
  const { fractionBits, bias, specials } = format;
  const signBit = signBitOf(format);
  const magnitude = bits & (signBit - 1);
  const sign = bits & signBit ? -1 : 1;
  if (specials === "fnuz" ? bits === signBit : magnitude === signBit - 1) return Number.NaN;
  if (specials === "ieee" && magnitude >= infinityOf(format))
    return magnitude === infinityOf(format) ? sign / 0 : Number.NaN;
  const exponent = magnitude >> fractionBits;
  const significand = (magnitude & ((1 << fractionBits) - 1)) + (exponent === 0 ? 0 : 1 << fractionBits);
  return sign * significand * 2 ** (Math.max(exponent, 1) - bias - fractionBits);
}

const tables = /*@__PURE__*/ new Map<Minifloat, Float32Array>();

/** The value of every bit pattern. */
export function valuesOf(format: Minifloat): Float32Array {
  let table = tables.get(format);
  if (!table) {
    table = Float32Array.from({ length: 2 * signBitOf(format) }, (_, bits) => widen(format, bits));
    tables.set(format, table);
  }
  return table;
}

/** The nearest bit pattern, ties to even. Undefined if the value is past the format's range. */
export function narrow(format: Minifloat, value: number): number | undefined {
  const { fractionBits, bias, specials } = format;
  const signBit = signBitOf(format);
  if (Number.isNaN(value)) return specials === "fnuz" ? signBit : signBit - 1;
  const sign = value < 0 || Object.is(value, -0) ? signBit : 0;
  if (!Number.isFinite(value)) return specials === "ieee" ? sign | infinityOf(format) : undefined;

  // If log2 rounds up just below a power of two, the value rounds to that power anyway.
  const exponent = Math.max(Math.floor(Math.log2(Math.abs(value))), 1 - bias);
  const steps = Math.abs(value) / 2 ** (exponent - fractionBits);
  const rounded = steps % 1 === 0.5 ? 2 * Math.round(steps / 2) : Math.round(steps);
  // `rounded` includes the leading 1, which carries into the exponent.
  const magnitude = (exponent + bias - 1) * 2 ** fractionBits + rounded;
  const firstInvalid = { ieee: infinityOf(format), fn: signBit - 1, fnuz: signBit }[specials];
  if (magnitude >= firstInvalid) return undefined;
  return magnitude === 0 && specials === "fnuz" ? 0 : sign | magnitude;
}
