// Faster loops for the packed lists that hold data in bulk: an Example's ids and embeddings.
// Anything unusual, a fault included, is left to the general loops in read-lists.ts.

import { lowWordIndex } from "./bits.js";
import { appendAll, readPacked, readPackedFloats } from "./read-lists.js";
import { readInt64 } from "./read-scalars.js";
import type { Reader } from "./reader.js";
import { MAX_ITEMS } from "./sizes.js";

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

/** Counts the bytes that end a varint. */
function countVarints({ bytes, view }: Reader, start: number, end: number): number {
  let count = end - start;
  let at = start;
  // Multiplying sums a word's four high bits into its top byte.
  for (; at + 4 <= end; at += 4) count -= Math.imul((view.getInt32(at, true) >>> 7) & 0x01010101, 0x01010101) >>> 24;
  for (; at < end; at++) count -= bytes[at] >> 7;
  return count;
}

/** Reads a packed run of `int64`. */
export function readBulkInt64(r: Reader, tag: number, list: bigint[]): bigint[] {
  const before = r.pos;
  const length = r.length();
  let { pos } = r;
  const end = pos + length;
  if (length > MAX_ITEMS || r.bytes[end - 1] >= 0x80) {
    r.pos = before;
    return readPacked(r, tag, list, readInt64);
  }
  const { view } = r;
  const lastWordAt = r.bytes.length - 4;
  const items = new Array(countVarints(r, pos, end));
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
  return appendAll(list, items);
}

/**
 * Reads varints to the reader's end into `out` from `start`, laid out as in a `BigInt64Array`, so that
 * no bigint is made. Returns the index after them.
 */
export function readInt64Words(r: Reader, out: Int32Array, start: number): number {
  const { view, end } = r;
  const low = lowWordIndex();
  let at = start;
  for (let { pos } = r; pos < end; at += 2) {
    const word = pos + 4 <= end ? view.getInt32(pos, true) : -1;
    const mask = varintMask(word);
    if (mask) {
      out[at + low] = maskedValue(word & mask);
      out[at + 1 - low] = 0;
      pos += maskedSize(mask);
    } else {
      r.pos = pos;
      out[at + low] = r.varint();
      out[at + 1 - low] = r.high;
      pos = r.pos;
    }
  }
  return at;
}

/** Reads a packed run of `float`. */
export function readBulkFloat(r: Reader, tag: number, list: number[]): number[] {
  const before = r.pos;
  const length = r.length();
  if (length > MAX_ITEMS || length & 3) {
    r.pos = before;
    return readPackedFloats(r, tag, list, 4);
  }
  const { view } = r;
  const count = length >> 2;
  const items = new Array(count);
  let { pos } = r;
  let i = 0;
  // V8's checks on each turn of a loop cost more than moving one float.
  for (; i + 4 <= count; i += 4, pos += 16) {
    items[i] = view.getFloat32(pos, true);
    items[i + 1] = view.getFloat32(pos + 4, true);
    items[i + 2] = view.getFloat32(pos + 8, true);
    items[i + 3] = view.getFloat32(pos + 12, true);
  }
  for (; i < count; i++, pos += 4) items[i] = view.getFloat32(pos, true);
  r.pos = pos;
  return appendAll(list, items);
}
