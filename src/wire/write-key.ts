import { copyWords } from "./scratch.js";
import { STRING_KEY_TAG } from "./tags.js";
import { writeString } from "./write-scalars.js";
import type { Writer } from "./writer.js";

// Map keys repeat from one message to the next, and V8 compares two of them by address. Copying a key
// that was written before is faster than reading its characters. The cache is 32 KiB and its keys.
const SLOT_BITS = 10;
/** A slot holds the tag, the length and the key, as they go on the wire. */
const SLOT_BYTES = 32;
const slots = /*@__PURE__*/ new DataView(/*@__PURE__*/ new ArrayBuffer(SLOT_BYTES << SLOT_BITS));
const keys: string[] = /*@__PURE__*/ new Array(1 << SLOT_BITS);

/** Keys often differ only in a number at their end. The multiplier is the one in `readString`. */
function slotOf(key: string): number {
  const last = key.length - 1;
  if (last < 0) return 0;
  const ending = key.charCodeAt(last) ^ (key.charCodeAt(last && last - 1) << 7);
  return Math.imul(ending ^ (key.charCodeAt(last >> 2) << 14) ^ (last << 21), 0x9e3779b1) >>> (32 - SLOT_BITS);
}

/** Writes a map entry's key. It gives the same bytes as `writeString` with `STRING_KEY_TAG`. */
export function writeStringKey(w: Writer, key: string): void {
  const slot = slotOf(key);
  const head = slot * SLOT_BYTES;
  const start = w.pos;
  w.reserve(SLOT_BYTES);
  if (keys[slot] === key) {
    const size = 2 + slots.getUint8(head + 1);
    copyWords(slots, head, w.view, start, size);
    w.pos += size;
    return;
  }
  writeString(w, STRING_KEY_TAG, key);
  if (w.pos - start > SLOT_BYTES) return;
  copyWords(w.view, start, slots, head, w.pos - start);
  keys[slot] = key;
}
