// Each function returns a list with more items. An empty list is replaced by one of the right size:
// growing it would take longer, and reserve room for 16 more.

import { ITEM_COST, LIST_GROWTH_COST } from "./decoded-size.js";
import { DecodeError, NO_OFFSET } from "./errors.js";
import { fail, type Reader } from "./reader.js";
import { MAX_ADDED_ITEMS, MAX_ITEMS } from "./sizes.js";
import { DELIMITED } from "./tags.js";

function push<Item>(list: Item[], item: Item): Item[] {
  if (list.length >= MAX_ADDED_ITEMS)
    throw new DecodeError("too-large", NO_OFFSET, `a list in parts is over the limit of ${MAX_ADDED_ITEMS} items`);
  list.push(item);
  return list;
}

export function append<Item>(r: Reader, list: Item[], item: Item): Item[] {
  r.charge(list.length === 1 ? ITEM_COST + LIST_GROWTH_COST : ITEM_COST);
  return list.length ? push(list, item) : [item];
}

export function appendAll<Item>(list: Item[], items: Item[]): Item[] {
  if (!list.length) return items;
  for (const item of items) push(list, item);
  return list;
}

function countVarints({ bytes, view, pos, end }: Reader): number {
  // A byte with its high bit set does not end a varint. The product adds up four such bits in its top byte.
  let count = end - pos;
  let at = pos;
  for (; at + 4 < end; at += 4) count -= Math.imul((view.getInt32(at, true) >>> 7) & 0x01010101, 0x01010101) >> 24;
  for (; at < end - 1; at++) count -= bytes[at] >> 7;
  return count;
}

/**
 * Counts the items of the packed run that the reader is narrowed to. They are varints, unless they have a `size`.
 * An unfinished last item counts, so that reading it fails.
 */
export function countItems(r: Reader, size?: number): number {
  const { pos, end } = r;
  const count = size ? Math.ceil((end - pos) / size) : countVarints(r);
  if (count > MAX_ITEMS) fail(r, pos, `a list of ${count} items is over the limit of ${MAX_ITEMS}`, "too-large");
  return count;
}

/** Charges for the items of a packed run, and returns their count. */
export function chargeRun(r: Reader, count: number, itemCost = ITEM_COST): number {
  r.charge(count * itemCost + LIST_GROWTH_COST);
  return count;
}

/** Reads a packed run or, if `tag` says so, the one item that a writer did not pack. See also read-bulk.ts. */
export function readPacked<Item>(
  r: Reader,
  tag: number,
  list: Item[],
  readItem: (r: Reader) => NoInfer<Item>,
  size?: number,
): Item[] {
  if ((tag & 7) !== DELIMITED) return append(r, list, readItem(r));
  const outerEnd = r.narrow(r.length());
  const items = new Array(chargeRun(r, countItems(r, size)));
  for (let i = 0; i < items.length; i++) items[i] = readItem(r);
  r.leave(outerEnd);
  return appendAll(list, items);
}
