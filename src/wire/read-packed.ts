// Each function reads one packed run and returns the list with its items appended. An empty list
// is replaced by one of the right size, which is much faster than growing it.
import { float32, int64, words } from "./bits.js";
import { readDouble, readInt32, wordAt } from "./read-scalars.js";
import { fail, type Reader, readLength, readVarint } from "./reader.js";

/** Narrows the reader to a run, which is no level of nesting. Returns what `leaveRun` needs. */
function enterRun(r: Reader): number {
  const outerEnd = r.end;
  const length = readLength(r);
  r.end = r.pos + length;
  r.depth++;
  return outerEnd;
}

function leaveRun<Item>(r: Reader, outerEnd: number, list: Item[], items: Item[]): Item[] {
  r.end = outerEnd;
  r.depth--;
  if (list.length === 0) return items;
  for (const item of items) list.push(item);
  return list;
}

/** V8 aborts the process, with no error to catch, when an array outgrows about 112 million items. */
const MAX_ITEMS = 100_000_000;

function newItems<Item>(r: Reader, list: Item[], count: number): Item[] {
  if (list.length + count > MAX_ITEMS) fail(r, r.pos, `a list has more than ${MAX_ITEMS} items`, "too-large");
  return new Array(count);
}

function countFixed(r: Reader, size: number): number {
  const length = r.end - r.pos;
  if (length % size !== 0) fail(r, r.end - (length % size), "a packed run ends inside a value");
  return length / size;
}

/** Counts a last, unfinished varint too, so that reading it reports the fault. */
function countVarints({ bytes, pos, end }: Reader): number {
  let continuations = 0;
  for (let i = pos; i < end - 1; i++) continuations += bytes[i] >> 7;
  return end - pos - continuations;
}

/** For the rarer types. `size` is that of a fixed-size item, or 0 for varints. */
export function readPacked<Item>(r: Reader, list: Item[], readItem: (r: Reader) => Item, size: number): Item[] {
  const outerEnd = enterRun(r);
  const items = newItems(r, list, size === 0 ? countVarints(r) : countFixed(r, size));
  for (let i = 0; i < items.length; i++) items[i] = readItem(r);
  return leaveRun(r, outerEnd, list, items);
}

export function readPackedInt32<Item extends number>(r: Reader, list: Item[]): Item[] {
  const outerEnd = enterRun(r);
  const items = newItems(r, list, countVarints(r));
  for (let i = 0; i < items.length; i++) items[i] = readInt32(r);
  return leaveRun(r, outerEnd, list, items);
}

export function readPackedInt64(r: Reader, list: bigint[]): bigint[] {
  const outerEnd = enterRun(r);
  const items = newItems(r, list, countVarints(r));
  for (let i = 0; i < items.length; i++) {
    readVarint(r);
    items[i] = int64[0];
  }
  return leaveRun(r, outerEnd, list, items);
}

export function readPackedFloat(r: Reader, list: number[]): number[] {
  const outerEnd = enterRun(r);
  const items = newItems(r, list, countFixed(r, 4));
  const { bytes, pos } = r;
  for (let i = 0; i < items.length; i++) {
    words[0] = wordAt(bytes, pos + 4 * i);
    items[i] = float32[0];
  }
  r.pos = r.end;
  return leaveRun(r, outerEnd, list, items);
}

export function readPackedDouble(r: Reader, list: number[]): number[] {
  const outerEnd = enterRun(r);
  const items = newItems(r, list, countFixed(r, 8));
  for (let i = 0; i < items.length; i++) items[i] = readDouble(r);
  return leaveRun(r, outerEnd, list, items);
}
