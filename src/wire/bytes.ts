import { refuse } from "./errors.js";

/** A placeholder for the library's own use. Never hand it to a caller, who could detach it by transferring it. */
export const NO_BYTES: Uint8Array<ArrayBuffer> = /*@__PURE__*/ new Uint8Array();

/** Unlike `instanceof`, this also knows a value from another realm: an iframe, or a test runner's sandbox. */
export function classTag(value: unknown): string | undefined {
  return (value as { [Symbol.toStringTag]?: string } | undefined)?.[Symbol.toStringTag];
}

export function isBytes(value: unknown): value is Uint8Array {
  return classTag(value) === "Uint8Array";
}

/** Checks a value that must be bytes. Does not copy. */
export function asBytes(value: Uint8Array | ArrayBuffer): Uint8Array {
  if (isBytes(value)) return value;
  return classTag(value) === "ArrayBuffer" ? new Uint8Array(value) : refuse("a Uint8Array", value);
}

/** Bytes, seen both ways. */
export interface Window {
  /** Never a Node `Buffer`, whose `slice` does not copy. */
  bytes: Uint8Array<ArrayBuffer>;
  view: DataView;
}

export function windowOn({ buffer, byteOffset, length }: Uint8Array): Window {
  return {
    bytes: new Uint8Array(buffer as ArrayBuffer, byteOffset, length),
    view: new DataView(buffer, byteOffset, length),
  };
}

/** A plain array that shares nothing with `bytes`. A detached array counts as empty. */
export function copyBytes(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  return bytes.length ? new Uint8Array(bytes) : new Uint8Array();
}

/** Checks an option that sets a limit: a NaN would silently lift it. */
export function checkLimit(name: string, value: number, most = Infinity): number {
  if (value >= 0 && value <= most) return value;
  throw new RangeError(`expected ${name} from 0 to ${most}, got ${value}`);
}
