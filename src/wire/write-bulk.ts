// Faster loops for packed runs of the types that hold data in bulk: int64, float and double.
import { highWord, lowWord } from "./bits.js";
import { lengthOf } from "./write-lists.js";
import { checkDouble, checkFloat, checkInt64 } from "./write-scalars.js";
import type { Writer } from "./writer.js";

/** The longest varint. */
const TEN_BYTES = 10;
/** Room is reserved for this many items at once: for a whole list, it could be ten times what is needed. */
const BLOCK_ITEMS = 1024;

export function writeBulkInt64(w: Writer, tag: number, list: bigint[]): void {
  const count = lengthOf(w, tag, list);
  const start = w.open(tag);
  for (let i = 0; i < count; ) {
    const blockEnd = Math.min(count, i + BLOCK_ITEMS);
    w.reserve((blockEnd - i) * TEN_BYTES);
    const { view } = w;
    let { pos } = w;
    for (; i < blockEnd; i++) {
      const value = list[i];
      if (typeof value === "bigint" && BigInt.asUintN(28, value) === value) {
        // Ids vary in length, so a branch on each byte would often be mispredicted. Up to four bytes need none.
        const id = lowWord(value);
        // A byte holds 7 bits, and 37/256 is near enough to 1/7 to save a division.
        const extraBytes = ((31 - Math.clz32(id | 1)) * 37) >> 8;
        const bits = (id & 0x7f) | ((id << 1) & 0x7f00) | ((id << 2) & 0x7f0000) | ((id << 3) & 0x7f000000);
        view.setInt32(pos, bits | (0x808080 >> (24 - 8 * extraBytes)), true);
        pos += extraBytes + 1;
      } else {
        w.pos = pos;
        const big = checkInt64(value);
        w.varint(lowWord(big), highWord(big));
        pos = w.pos;
      }
    }
    w.pos = pos;
  }
  w.close(start);
}

export function writeBulkFloat(w: Writer, tag: number, list: number[]): void {
  const count = lengthOf(w, tag, list);
  const start = w.open(tag);
  w.reserve(4 * count);
  const { view } = w;
  for (let i = 0; i < count; i++) view.setFloat32(start + 4 * i, checkFloat(list[i]), true);
  w.pos += 4 * count;
  w.close(start);
}

export function writeBulkDouble(w: Writer, tag: number, list: number[]): void {
  const count = lengthOf(w, tag, list);
  const start = w.open(tag);
  w.reserve(8 * count);
  const { view } = w;
  for (let i = 0; i < count; i++) view.setFloat64(start + 8 * i, checkDouble(list[i]), true);
  w.pos += 8 * count;
  w.close(start);
}
