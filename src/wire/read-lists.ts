// Each function returns a list with more items. An empty list is replaced by one of the right size:
// growing it would take longer, and reserve room for 16 more.

import { fail, type Reader } from "./reader.js";
import { MAX_ITEMS } from "./sizes.js";
import { DELIMITED } from "./tags.js";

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

/** `size` is that of a fixed-size item, or 0 for varints. An unfinished last item counts, so that reading it fails. */
function countItems(r: Reader, size: number): number {
  const { bytes, pos, end } = r;
  let count = Math.ceil((end - pos) / (size || 1));
  if (size === 0) for (let at = pos; at < end - 1; at++) count -= bytes[at] >> 7;
  return count > MAX_ITEMS ? fail(r, pos, `a list of ${count}`, "too-large") : count;
}

/** Reads a packed run, or, if `tag` says so, the one item that a writer did not pack. */
export function readPacked<Item>(
  r: Reader,
  tag: number,
  list: Item[],
  readItem: (r: Reader) => unknown,
  size = 0,
): Item[] {
  if ((tag & 7) !== DELIMITED) return appendAll(list, [readItem(r) as Item]);
  const outerEnd = r.enter(r.length(), Infinity);
  const items = new Array(countItems(r, size));
  for (let i = 0; i < items.length; i++) items[i] = readItem(r);
  r.leave(outerEnd);
  return appendAll(list, items);
}

/** Floats need an array that is made in a place of their own: V8 boxes each one if that place also makes others. */
export function readPackedFloats(r: Reader, tag: number, list: number[], size: 4 | 8): number[] {
  if ((tag & 7) !== DELIMITED) return appendAll(list, [readReal(r, size)]);
  const outerEnd = r.enter(r.length(), Infinity);
  const items = new Array(countItems(r, size));
  for (let i = 0; i < items.length; i++) items[i] = readReal(r, size);
  r.leave(outerEnd);
  return appendAll(list, items);
}

function readReal(r: Reader, size: 4 | 8): number {
  return size === 4 ? r.view.getFloat32(r.take(4), true) : r.view.getFloat64(r.take(8), true);
}
