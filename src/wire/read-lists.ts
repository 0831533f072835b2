// Each function returns a list with more items. An empty list is replaced by one of the right size:
// growing it would take longer, and reserve room for 16 more.
import { enterRun, fail, leave, type Reader, take } from "./reader.js";
import { DELIMITED } from "./tags.js";

/** V8 aborts the process, with no error to catch, when an array outgrows about 112 million items. */
const MAX_ITEMS = 1e8;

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
  const outerEnd = enterRun(r);
  const items = new Array(countItems(r, size));
  for (let i = 0; i < items.length; i++) items[i] = readItem(r);
  return leave(r, outerEnd, appendAll(list, items));
}

/** Floats need an array that is made in a place of their own: V8 boxes each one if that place also makes others. */
export function readPackedFloats(r: Reader, tag: number, list: number[], size: 4 | 8): number[] {
  const { view } = r;
  if ((tag & 7) !== DELIMITED) return appendAll(list, [floatAt(view, take(r, size), size)]);
  const outerEnd = enterRun(r);
  const items = new Array(countItems(r, size));
  const start = take(r, items.length * size);
  for (let i = 0; i < items.length; i++) items[i] = floatAt(view, start + size * i, size);
  return leave(r, outerEnd, appendAll(list, items));
}

function floatAt(view: DataView, at: number, size: 4 | 8): number {
  return size === 4 ? view.getFloat32(at, true) : view.getFloat64(at, true);
}
