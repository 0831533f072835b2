import { MAX_LENGTH, type Window, windowOn } from "./bytes.js";
import { refuse } from "./errors.js";
import { NO_TAG, varintSize } from "./tags.js";

/** Spare room in a new buffer. It saves a second copy when lengths are patched after one huge field. */
const SLACK = 1024;
/** A 5-byte tag and a 10-byte varint. */
const TAG_AND_NUMBER = 15;

/** A growing output buffer. Its operations are free functions, so a bundle keeps only those that it uses. */
export interface Writer extends Window {
  pos: number;
  /** Says whether map keys are sorted. */
  options: { deterministic?: boolean | undefined } | undefined;
  /** The field being written, for errors. */
  tag: number;
  /** The failing field, built from the inside out as an error unwinds. */
  path: string;
}

export function newWriter(): Writer {
  const { bytes, view } = windowOn(new Uint8Array(SLACK));
  return { bytes, view, pos: 0, options: undefined, tag: NO_TAG, path: "" };
}

/** Makes room for `size` more bytes. It may replace `bytes` and `view`. */
export function reserve(w: Writer, size: number): void {
  if (w.pos + size > w.bytes.length) grow(w, w.pos + size);
}

function grow(w: Writer, length: number): void {
  if (length > MAX_LENGTH) refuse("under 2 GiB", length);
  const bytes = new Uint8Array(w.pos + length + SLACK);
  bytes.set(w.bytes);
  Object.assign(w, windowOn(bytes));
}

/** Stores a varint, given as the 32-bit halves of its value, in room already reserved. Returns the position after it. */
export function putVarint(bytes: Uint8Array, pos: number, low: number, high: number): number {
  while (high !== 0 || low >>> 7 !== 0) {
    bytes[pos++] = low | 0x80;
    low = (low >>> 7) | (high << 25);
    high >>>= 7;
  }
  bytes[pos] = low;
  return pos + 1;
}

/** Writes a tag, unless it is `NO_TAG`, and reserves room for any one number after it. */
export function writeTag(w: Writer, tag: number): void {
  reserve(w, TAG_AND_NUMBER);
  if (tag === NO_TAG) return;
  w.tag = tag;
  if (tag < 0x80) w.bytes[w.pos++] = tag;
  else w.pos = putVarint(w.bytes, w.pos, tag, 0);
}

/** Starts a value whose length comes first, and leaves one byte for that. Returns what `close` needs. */
export function open(w: Writer, tag: number): number {
  writeTag(w, tag);
  return ++w.pos;
}

/** Fills in the length. Moving the rarer long values is cheaper than measuring every one before writing it. */
export function close(w: Writer, start: number): void {
  const length = w.pos - start;
  if (length < 0x80) w.bytes[start - 1] = length;
  else closeLong(w, start, length);
}

function closeLong(w: Writer, start: number, length: number): void {
  const extra = varintSize(length) - 1;
  reserve(w, extra);
  w.bytes.copyWithin(start + extra, start, w.pos);
  putVarint(w.bytes, start - 1, length, 0);
  w.pos += extra;
}

/** The position after the varint at `pos`. */
export function afterVarint(bytes: Uint8Array, pos: number): number {
  while (bytes[pos++] >= 0x80);
  return pos;
}
