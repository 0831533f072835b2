import { refuse } from "./errors.js";
import { NO_TAG } from "./tags.js";
import { checkDouble, checkFloat } from "./write-scalars.js";
import type { Writer } from "./writer.js";

/** Checks a repeated field. A string in its place would otherwise pass as a list of characters. */
export function lengthOf(w: Writer, tag: number, list: unknown[]): number {
  w.field = tag;
  return Array.isArray(list) ? list.length : refuse("an array", list);
}

export function writeList<Item>(
  w: Writer,
  tag: number,
  list: Item[],
  writeItem: (w: Writer, tag: number, item: Item) => void,
  preload?: (list: Item[], index: number) => void,
): void {
  const count = lengthOf(w, tag, list);
  for (let i = 0; i < count; i++) {
    preload?.(list, i);
    try {
      writeItem(w, tag, list[i]);
    } catch (error) {
      w.path = `[${i}]${w.path}`;
      throw error;
    }
  }
}

export function writePacked<Item>(
  w: Writer,
  tag: number,
  list: Item[],
  writeItem: (w: Writer, tag: number, item: Item) => void,
): void {
  const count = lengthOf(w, tag, list);
  const start = w.open(tag);
  for (let i = 0; i < count; i++) writeItem(w, NO_TAG, list[i]);
  w.close(start);
}

/** A loop of their own keeps floats from being boxed on their way to a call. */
export function writePackedFloats(w: Writer, tag: number, list: number[], size: 4 | 8): void {
  const count = lengthOf(w, tag, list);
  const start = w.open(tag);
  w.reserve(count * size);
  const { view } = w;
  for (let i = 0; i < count; i++) {
    if (size === 4) view.setFloat32(start + 4 * i, checkFloat(list[i]), true);
    else view.setFloat64(start + 8 * i, checkDouble(list[i]), true);
  }
  w.pos += count * size;
  w.close(start);
}
