// Each function returns a list with more items. An empty list is replaced by one of the right size:
// growing it would take longer, and reserve room for 16 more.

import { fail, overrun, type Reader } from "./reader.js";
import { MAX_ITEMS } from "./sizes.js";

export function append<Item>(list: Item[], item: Item): Item[] {
  if (!list.length) return [item];
  list.push(item);
  return list;
}

export function appendAll<Item>(list: Item[], items: Item[]): Item[] {
  if (!list.length) return items;
  for (const item of items) list.push(item);
  return list;
}

/** Counts the varints up to the reader's end. An unfinished last one counts, so that reading it fails. */
function countVarints({ bytes, view, pos, end }: Reader): number {
  let count = end - pos;
  let at = pos;
  // Multiplying sums a word's four high bits into its top byte.
  for (; at + 4 < end; at += 4) count -= Math.imul((view.getInt32(at, true) >>> 7) & 0x01010101, 0x01010101) >>> 24;
  for (; at + 1 < end; at++) count -= bytes[at] >> 7;
  return count;
}

function countFixed(r: Reader, size: number): number {
  const spare = (r.end - r.pos) % size;
  if (spare) overrun(r, r.end - spare, `a field of ${size} bytes`);
  return (r.end - r.pos) / size;
}

/** Counts the items of the packed run that the reader is narrowed to. They are varints, unless they have a `size`. */
export function countItems(r: Reader, size?: number): number {
  const count = size ? countFixed(r, size) : countVarints(r);
  if (count > MAX_ITEMS) fail(r, r.pos, `a list of ${count} items is over the limit of ${MAX_ITEMS}`, "too-large");
  return count;
}

/** Reads a packed run of any type. The types that hold data in bulk have faster loops, in read-bulk.ts. */
export function readPacked<Item>(
  r: Reader,
  list: Item[],
  readItem: (r: Reader) => NoInfer<Item>,
  size?: number,
): Item[] {
  const outerEnd = r.narrow(r.length());
  const items = new Array(countItems(r, size));
  for (let i = 0; i < items.length; i++) items[i] = readItem(r);
  r.leave(outerEnd);
  return appendAll(list, items);
}
