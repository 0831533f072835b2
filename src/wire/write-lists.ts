import { refuse } from "./errors.js";
import { NO_TAG } from "./tags.js";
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
): void {
  const count = lengthOf(w, tag, list);
  for (let i = 0; i < count; i++) {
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
