import { viewOf } from "./bytes.js";
import { fail, type Reader, readLength } from "./reader.js";

// A leading U+FEFF is part of the value, not a byte order mark.
const utf8 = /*@__PURE__*/ new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Past this length, TextDecoder's speed makes up for the cost of calling it. */
const SHORT_STRING = 64;
/** An array of each length, so that one `fromCharCode` call makes a flat string. */
const charCodes: number[][] = [];

const CACHE_SLOTS = 1024;
/** Recent short ASCII strings. Names and map keys repeat, and V8 stores under a known key faster. */
const cache: string[] = /*@__PURE__*/ new Array(CACHE_SLOTS).fill("");

export function readString(r: Reader): string {
  const length = readLength(r);
  const { bytes, pos } = r;
  r.pos = pos + length;
  if (length === 0) return "";
  if (length > SHORT_STRING) return decodeUtf8(r, pos);

  const last = pos + length - 1;
  const slot =
    (length * 131 +
      bytes[pos] * 7 +
      bytes[pos + (length >> 1)] * 29 +
      bytes[last] +
      bytes[last - (length > 1 ? 1 : 0)] * 11) &
    (CACHE_SLOTS - 1);
  const cached = cache[slot];
  if (cached.length === length) {
    let i = length - 1;
    while (i >= 0 && cached.charCodeAt(i) === bytes[pos + i]) i--;
    if (i < 0) return cached;
  }

  charCodes[length] ??= new Array(length).fill(0);
  const codes = charCodes[length];
  let allBits = 0;
  for (let i = 0; i < length; i++) {
    const byte = bytes[pos + i];
    codes[i] = byte;
    allBits |= byte;
  }
  if (allBits >= 0x80) return decodeUtf8(r, pos);
  const text = String.fromCharCode(...codes);
  cache[slot] = text;
  return text;
}

function decodeUtf8(r: Reader, start: number): string {
  try {
    return utf8.decode(viewOf(r.bytes, start, r.pos));
  } catch (error) {
    if (error instanceof TypeError) fail(r, start, "a string is not valid UTF-8");
    fail(r, start, "a string is longer than JavaScript allows", "too-large");
  }
}
