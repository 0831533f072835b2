// Faster loops for packed runs of the types that hold data in bulk: int64, float and double.
// Each makes its array in a place of its own, because V8 boxes every float if that place also makes other arrays.

import { FLOAT_ITEM_COST } from "./decoded-size.js";
import { appendAll, chargeRun, countItems } from "./read-lists.js";
import { readInt64 } from "./read-scalars.js";
import { overrun, type Reader } from "./reader.js";

// Ids vary in length, so a branch on each byte would often be mispredicted. The next three functions
// take a varint of up to four bytes from one 32-bit word, with no branch.

/** Covers the bytes of the varint that starts `word`. It is 0 if the varint is longer. */
function varintMask(word: number): number {
  const lastBytes = ~word & 0x80808080;
  return lastBytes && lastBytes ^ ((lastBytes - 1) | 0);
}

function maskedSize(mask: number): number {
  return 4 - (Math.clz32(mask) >> 3);
}

function maskedValue(bits: number): number {
  return (bits & 0x7f) | ((bits >> 1) & 0x3f80) | ((bits >> 2) & 0x1fc000) | ((bits >> 3) & 0xfe00000);
}

export function readBulkInt64(r: Reader, list: bigint[]): bigint[] {
  const outerEnd = r.narrow(r.length());
  const { bytes, view, end } = r;
  // A word may reach past the run, but only if the run's last varint is whole, and so stops inside it.
  const lastWordAt = (bytes[end - 1] < 0x80 ? bytes.length : end) - 4;
  const items = new Array(chargeRun(r, countItems(r)));
  let { pos } = r;
  for (let i = 0; i < items.length; i++) {
    const word = pos <= lastWordAt ? view.getInt32(pos, true) : -1;
    const mask = varintMask(word);
    if (mask) {
      items[i] = BigInt(maskedValue(word & mask));
      pos += maskedSize(mask);
    } else {
      r.pos = pos;
      items[i] = readInt64(r);
      pos = r.pos;
    }
  }
  r.pos = end;
  r.leave(outerEnd);
  return appendAll(list, items);
}

/**
 * Reads varints into every `stride`th item of `out` from `start`, and returns how many. It stops at one of over four
 * bytes, and within four bytes of the reader's end, because a call or an overflow check in the loop halves its speed.
 */
export function readShortVarints(r: Reader, out: Int32Array, start: number, stride: number): number {
  const { view } = r;
  const lastWordAt = r.end - 4;
  let { pos } = r;
  let at = start;
  while (pos <= lastWordAt) {
    const word = view.getInt32(pos, true);
    const mask = varintMask(word);
    if (mask === 0) break;
    out[at] = maskedValue(word & mask);
    at = (at + stride) | 0;
    pos = (pos + maskedSize(mask)) | 0;
  }
  r.pos = pos;
  return (at - start) / stride;
}

/** Counts items of a fixed size, and refuses a cut one, so that a loop over them needs no check of its own. */
function countWhole(r: Reader, size: number): number {
  const spare = (r.end - r.pos) % size;
  if (spare) overrun(r, r.end - spare, `a field of ${size} bytes`);
  return countItems(r, size);
}

export function readBulkFloat(r: Reader, list: number[]): number[] {
  const outerEnd = r.narrow(r.length());
  const { view, pos } = r;
  const items = new Array(chargeRun(r, countWhole(r, 4), FLOAT_ITEM_COST));
  for (let i = 0; i < items.length; i++) items[i] = view.getFloat32(pos + 4 * i, true);
  r.pos = r.end;
  r.leave(outerEnd);
  return appendAll(list, items);
}

export function readBulkDouble(r: Reader, list: number[]): number[] {
  const outerEnd = r.narrow(r.length());
  const { view, pos } = r;
  const items = new Array(chargeRun(r, countWhole(r, 8), FLOAT_ITEM_COST));
  for (let i = 0; i < items.length; i++) items[i] = view.getFloat64(pos + 8 * i, true);
  r.pos = r.end;
  r.leave(outerEnd);
  return appendAll(list, items);
}
