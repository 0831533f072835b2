import { MAX_LENGTH } from "./bytes.js";
import { describe, EncodeError } from "./errors.js";
import { DELIMITED, NO_TAG, varintSize } from "./tags.js";

/** A growing output buffer. Its operations are free functions, so a bundle keeps only those that it uses. */
export interface Writer {
  bytes: Uint8Array<ArrayBuffer>;
  view: DataView;
  pos: number;
  /** Whether map keys are sorted. */
  deterministic: boolean;
  /** The field being written, for errors. */
  tag: number;
  /** The failing field, built from the inside out as an error unwinds. */
  path: string;
}

export function newWriter(capacity: number): Writer {
  const bytes = new Uint8Array(capacity);
  return { bytes, view: new DataView(bytes.buffer), pos: 0, deterministic: false, tag: NO_TAG, path: "" };
}

export function refuse(expected: string, value: unknown): never {
  throw new EncodeError(`expected ${expected}, got ${describe(value)}`);
}

/** Makes room for `size` more bytes. It may replace `bytes` and `view`. */
export function reserve(w: Writer, size: number): void {
  if (w.pos + size > w.bytes.length) grow(w, w.pos + size);
}

function grow(w: Writer, needed: number): void {
  if (needed > MAX_LENGTH) throw new EncodeError("the message is over protobuf's limit of 2 GiB");
  // The slack spares a second copy when a length is patched after one huge field.
  const bytes = new Uint8Array(Math.min(Math.max(w.bytes.length * 2, needed + 1024), MAX_LENGTH));
  bytes.set(w.bytes.subarray(0, w.pos));
  w.bytes = bytes;
  w.view = new DataView(bytes.buffer);
}

/** Stores an unsigned 32-bit varint in room already reserved. Returns the position after it. */
export function putVarint(bytes: Uint8Array, at: number, value: number): number {
  let pos = at;
  let rest = value;
  while (rest > 0x7f) {
    bytes[pos++] = rest | 0x80;
    rest >>>= 7;
  }
  bytes[pos] = rest;
  return pos + 1;
}

/** Stores a 64-bit varint, given as two signed halves, in room already reserved. */
export function putVarint64(bytes: Uint8Array, at: number, lowHalf: number, highHalf: number): number {
  let pos = at;
  let low = lowHalf;
  let high = highHalf;
  while (high !== 0 || (low & ~0x7f) !== 0) {
    bytes[pos++] = low | 0x80;
    low = (low >>> 7) | (high << 25);
    high >>>= 7;
  }
  bytes[pos] = low;
  return pos + 1;
}

/** A 5-byte tag and a 10-byte varint. */
const TAG_AND_NUMBER = 15;

/** Writes a tag, unless it is `NO_TAG`, and reserves room for any one number after it. */
export function writeTag(w: Writer, tag: number): void {
  reserve(w, TAG_AND_NUMBER);
  if (tag === NO_TAG) return;
  w.tag = tag;
  if (tag < 0x80) w.bytes[w.pos++] = tag;
  else w.pos = putVarint(w.bytes, w.pos, tag);
}

/** Starts a child message, map entry or packed run. Returns what `close` needs. */
export function open(w: Writer, tag: number): number {
  writeTag(w, tag);
  return (tag & 7) === DELIMITED ? ++w.pos : w.pos;
}

export function close(w: Writer, tag: number, start: number): void {
  if ((tag & 7) === DELIMITED) patchLength(w, start);
  else if (tag !== NO_TAG) writeTag(w, tag + 1);
}

/**
 * Puts the length of all that follows `start` before it, where one byte was left. Moving the
 * rarer long bodies is cheaper than measuring every message before writing it.
 */
export function patchLength(w: Writer, start: number): void {
  const length = w.pos - start;
  if (length < 0x80) w.bytes[start - 1] = length;
  else patchLongLength(w, start, length);
}

function patchLongLength(w: Writer, start: number, length: number): void {
  const extra = varintSize(length) - 1;
  reserve(w, extra);
  w.bytes.copyWithin(start + extra, start, w.pos);
  putVarint(w.bytes, start - 1, length);
  w.pos += extra;
}
