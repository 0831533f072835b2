// Native calls take a view of their bytes, which is slow to make. So a short run is copied through one buffer
// whose views are made once.

import { type Window, windowOn } from "./bytes.js";
import { SHORT_RUN } from "./sizes.js";

/** Has room for a string of `SHORT_RUN` characters. Its content does not outlast a call. */
export const scratch: Window = /*@__PURE__*/ windowOn(/*@__PURE__*/ new Uint8Array(3 * SHORT_RUN));
const viewsByLength: Uint8Array[] = /*@__PURE__*/ new Array(SHORT_RUN);

/** Copies up to three bytes more than `length`, for which both sides must have room. */
export function copyWords(from: DataView, start: number, to: DataView, at: number, length: number): void {
  for (let i = 0; i < length; i += 4) to.setInt32(at + i, from.getInt32(start + i, true), true);
}

/** The bytes from `start` to the cursor, valid until the next call. */
export function borrow({ bytes, view, pos }: Window & { pos: number }, start: number): Uint8Array {
  const length = pos - start;
  if (length >= SHORT_RUN || pos + 3 > bytes.length) return bytes.subarray(start, pos);
  copyWords(view, start, scratch.view, 0, length);
  viewsByLength[length] ??= scratch.bytes.subarray(0, length);
  return viewsByLength[length];
}
