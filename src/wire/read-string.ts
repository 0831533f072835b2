import { fail, type Reader } from "./reader.js";
import { borrow } from "./scratch.js";
import { TINY_RUN } from "./sizes.js";

// Names, devices and map keys repeat. Recognising one costs a tenth of a call to TextDecoder, and
// V8 stores a map entry faster under a string that it has seen. The cache is 128 KiB and its strings.
const SLOT_BITS = 10;
/** A slot holds a string's length, then its bytes. */
const SLOT_WORDS = 32;
const slots = /*@__PURE__*/ new Int32Array(SLOT_WORDS << SLOT_BITS);
const strings: string[] = /*@__PURE__*/ new Array(1 << SLOT_BITS);

// A leading U+FEFF is part of the value, not a byte order mark.
const utf8 = /*@__PURE__*/ new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** The arguments of `fromCharCode`, for each length. Unlike joining pieces, one call makes a flat string. */
const codesByLength: number[][] = [];

/** Gives undefined if a byte is not ASCII. */
export function decodeAscii(bytes: Uint8Array, start: number, length: number): string | undefined {
  codesByLength[length] ??= Array.from({ length }, () => 0);
  const codes = codesByLength[length];
  for (let i = 0; i < length; i++) {
    const byte = bytes[start + i];
    if (byte >= 0x80) return undefined;
    codes[i] = byte;
  }
  return String.fromCharCode(...codes);
}

function decodeUtf8(r: Reader, start: number): string {
  const ascii = r.pos - start <= TINY_RUN ? decodeAscii(r.bytes, start, r.pos - start) : undefined;
  if (ascii !== undefined) return ascii;
  try {
    return utf8.decode(borrow(r, start));
  } catch (cause) {
    // By name, because in a test runner's sandbox the error comes from another realm.
    if ((cause as Error).name === "TypeError") fail(r, start, "a string has invalid UTF-8", "malformed", { cause });
    fail(r, start, `a string of ${r.pos - start} bytes is over the engine's limit`, "too-large", { cause });
  }
}

export function readString(r: Reader): string {
  const length = r.length();
  const start = r.pos;
  r.pos += length;
  // The last word overlaps the one before it. For a tiny string it takes in the tag and the length.
  const last = r.pos - 4;
  if (last < 0 || length > 4 * SLOT_WORDS - 4) return decodeUtf8(r, start);

  const { view } = r;
  const first = Math.min(start, last);
  const lastWord = view.getInt32(last, true);
  // Two words choose the slot. Multiplying by 2^32 over the golden ratio spreads them into the top bits.
  const sample = Math.imul(view.getInt32((first + last) >>> 1, true) ^ length, 0x9e3779b1) ^ lastWord;
  const slot = Math.imul(sample, 0x9e3779b1) >>> (32 - SLOT_BITS);
  const head = slot * SLOT_WORDS;
  let difference = slots[head] ^ length;
  for (let at = first, i = head + 1; at < r.pos; at += 4, i++) {
    const word = at < last ? view.getInt32(at, true) : lastWord;
    difference |= slots[i] ^ word;
    slots[i] = word;
  }
  if (difference) {
    // The slot is void until the bytes have proved valid.
    slots[head] = -1;
    strings[slot] = decodeUtf8(r, start);
    slots[head] = length;
  }
  return strings[slot];
}
