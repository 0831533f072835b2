// Each function writes a list as one packed run.
import { HIGH, int64, LOW, words } from "./bits.js";
import { NO_TAG } from "./tags.js";
import { checkDouble, checkFloat, checkInt32, checkInt64 } from "./write-scalars.js";
import { close, open, putVarint, putVarint64, refuse, reserve, type Writer, writeTag } from "./writer.js";

/** Checks a repeated field. A string in its place would otherwise pass as a list of characters. */
export function checkList<Item>(w: Writer, tag: number, list: Item[]): Item[] {
  w.tag = tag;
  return Array.isArray(list) ? list : refuse("an array", list);
}

/** For the rarer types. */
export function writePacked<Item>(
  w: Writer,
  tag: number,
  list: Item[],
  writeItem: (w: Writer, tag: number, item: Item) => void,
): void {
  const start = open(w, tag);
  for (const item of checkList(w, tag, list)) writeItem(w, NO_TAG, item);
  close(w, tag, start);
}

export function writePackedInt32(w: Writer, tag: number, list: number[]): void {
  const count = checkList(w, tag, list).length;
  const start = open(w, tag);
  for (let i = 0; i < count; i++) {
    const value = checkInt32(list[i]);
    reserve(w, 10);
    w.pos = putVarint64(w.bytes, w.pos, value, value >> 31);
  }
  close(w, tag, start);
}

export function writePackedInt64(w: Writer, tag: number, list: bigint[]): void {
  const count = checkList(w, tag, list).length;
  const start = open(w, tag);
  for (let i = 0; i < count; i++) {
    int64[0] = checkInt64(list[i]);
    reserve(w, 10);
    w.pos = putVarint64(w.bytes, w.pos, words[LOW], words[HIGH]);
  }
  close(w, tag, start);
}

/** Writes the tag and length of a run of fixed-size items, and returns where the items go. */
function openFixedRun(w: Writer, tag: number, length: number): number {
  writeTag(w, tag);
  reserve(w, 5 + length);
  const start = putVarint(w.bytes, w.pos, length);
  w.pos = start + length;
  return start;
}

export function writePackedFloat(w: Writer, tag: number, list: number[]): void {
  const count = checkList(w, tag, list).length;
  const start = openFixedRun(w, tag, 4 * count);
  const view = w.view;
  for (let i = 0; i < count; i++) view.setFloat32(start + 4 * i, checkFloat(list[i]), true);
}

export function writePackedDouble(w: Writer, tag: number, list: number[]): void {
  const count = checkList(w, tag, list).length;
  const start = openFixedRun(w, tag, 8 * count);
  const view = w.view;
  for (let i = 0; i < count; i++) view.setFloat64(start + 8 * i, checkDouble(list[i]), true);
}
