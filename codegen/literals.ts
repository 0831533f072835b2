// Prints values as JavaScript.
import type { Scalar } from "../src/message/codec.js";
import { zeroOf } from "../src/message/scalars.js";

export function literal(value: string | number | bigint | boolean | Uint8Array | undefined): string {
  if (value instanceof Uint8Array) {
    return `/*@__PURE__*/ new Uint8Array(${value.length === 0 ? "" : `[${value.join(", ")}]`})`;
  }
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "string") return JSON.stringify(value);
  return Object.is(value, -0) ? "-0" : String(value);
}

export function zeroLiteral(scalar: Scalar): string {
  return literal(zeroOf(scalar));
}

/** The numbers of a closed enum. */
export function closedLiteral(numbers: readonly number[]): string {
  return `[${numbers.join(", ")}]`;
}
