import { describe } from "./errors.js";

/** Protobuf's own limit on a message, and on any length inside one. */
export const MAX_LENGTH = 0x7fffffff;

/** Stands for every empty bytes field, as in Protobuf-ES: a typed array costs more than a small message. */
export const NO_BYTES: Uint8Array<ArrayBuffer> = /*@__PURE__*/ new Uint8Array(0);

/** Goes by the tag, so that an array from another realm (an iframe, a test runner's sandbox) counts. */
function hasTag(value: unknown, tag: string): boolean {
  return (value as { [Symbol.toStringTag]?: string } | undefined)?.[Symbol.toStringTag] === tag;
}

export function isBytes(value: unknown): value is Uint8Array {
  return value instanceof Uint8Array || hasTag(value, "Uint8Array");
}

export function isArrayBuffer(value: unknown): value is ArrayBuffer {
  return hasTag(value, "ArrayBuffer");
}

/** Checks an argument that must be bytes. Does not copy. */
export function asBytes(value: Uint8Array | ArrayBuffer): Uint8Array {
  if (isBytes(value)) return value;
  if (isArrayBuffer(value)) return new Uint8Array(value);
  throw new TypeError(`expected bytes (a Uint8Array), got ${describe(value)}`);
}

/** A plain view. `subarray` on a Node `Buffer` is slower, and makes another `Buffer`. */
export function viewOf(bytes: Uint8Array, start: number, end: number): Uint8Array {
  return new Uint8Array(bytes.buffer, bytes.byteOffset + start, end - start);
}

/** V8 keeps arrays up to this size on its heap, where a loop fills them faster than `set` does. */
export const SMALL_BYTES = 64;

/** A plain array that shares nothing with `bytes`, which `slice` on a Node `Buffer` would. */
export function copyBytes(bytes: Uint8Array, start = 0, end = bytes.length): Uint8Array<ArrayBuffer> {
  const length = end - start;
  if (length > SMALL_BYTES) return viewOf(bytes, start, end).slice();
  const copy = new Uint8Array(length);
  for (let i = 0; i < length; i++) copy[i] = bytes[start + i];
  return copy;
}

export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Checks an option that sets a limit: a NaN would silently lift it. */
export function checkLimit(name: string, value: number, most = Number.POSITIVE_INFINITY): number {
  if (typeof value === "number" && value >= 0 && value <= most) return value;
  throw new RangeError(`${name} must be from 0 to ${most}, got ${describe(value)}`);
}
