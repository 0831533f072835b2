// Each function writes a tag and a value, and refuses a value that the type cannot hold.

import { highWord, lowWord } from "./bits.js";
import { isBytes } from "./bytes.js";
import { refuse } from "./errors.js";
import { copyWords, scratch } from "./scratch.js";
import { LONG_STRING, SHORT_RUN } from "./sizes.js";
import type { Writer } from "./writer.js";

export function checkInt32(value: number): number {
  return typeof value === "number" && (value | 0) === value ? value : refuse("an int32", value);
}

export function checkUint32(value: number): number {
  return typeof value === "number" && value >>> 0 === value ? value : refuse("a uint32", value);
}

/** Like Protobuf-ES, takes a number for a 64-bit integer, but only where that is exact. */
export function checkInt64(value: bigint): bigint {
  if (typeof value === "bigint" && BigInt.asIntN(64, value) === value) return value;
  return Number.isSafeInteger(value) ? BigInt(value) : refuse("an int64 bigint", value);
}

export function checkUint64(value: bigint): bigint {
  if (typeof value === "bigint" && BigInt.asUintN(64, value) === value) return value;
  return Number.isSafeInteger(value) && value >= 0 ? BigInt(value) : refuse("a uint64 bigint", value);
}

export function checkDouble(value: number): number {
  return typeof value === "number" ? value : refuse("a number", value);
}

/** A float is rounded to 32 bits, but a finite one never becomes an infinity. */
export function checkFloat(value: number): number {
  return typeof value === "number" && (Number.isFinite(Math.fround(value)) || !Number.isFinite(value))
    ? value
    : refuse("a 32-bit float", value);
}

export function writeInt32(w: Writer, tag: number, value: number): void {
  w.tag(tag);
  w.varint(checkInt32(value), value >> 31);
}

export function writeUint32(w: Writer, tag: number, value: number): void {
  w.tag(tag);
  w.varint(checkUint32(value) | 0, 0);
}

export function writeSint32(w: Writer, tag: number, value: number): void {
  w.tag(tag);
  w.varint((checkInt32(value) << 1) ^ (value >> 31), 0);
}

export function writeBool(w: Writer, tag: number, value: boolean): void {
  w.tag(tag);
  w.bytes[w.pos++] = typeof value === "boolean" ? +value : refuse("a boolean", value);
}

export function writeInt64(w: Writer, tag: number, value: bigint): void {
  w.tag(tag);
  const big = checkInt64(value);
  w.varint(lowWord(big), highWord(big));
}

export function writeUint64(w: Writer, tag: number, value: bigint): void {
  w.tag(tag);
  const big = checkUint64(value);
  w.varint(lowWord(big), highWord(big));
}

export function writeSint64(w: Writer, tag: number, value: bigint): void {
  w.tag(tag);
  const big = checkInt64(value);
  const zigzag = (big << 1n) ^ (big >> 63n);
  w.varint(lowWord(zigzag), highWord(zigzag));
}

export function writeFixed32(w: Writer, tag: number, value: number): void {
  w.tag(tag);
  w.view.setUint32(w.pos, checkUint32(value), true);
  w.pos += 4;
}

export function writeSfixed32(w: Writer, tag: number, value: number): void {
  w.tag(tag);
  w.view.setInt32(w.pos, checkInt32(value), true);
  w.pos += 4;
}

export function writeFloat(w: Writer, tag: number, value: number): void {
  w.tag(tag);
  w.view.setFloat32(w.pos, checkFloat(value), true);
  w.pos += 4;
}

export function writeFixed64(w: Writer, tag: number, value: bigint): void {
  w.tag(tag);
  w.view.setBigUint64(w.pos, checkUint64(value), true);
  w.pos += 8;
}

export function writeSfixed64(w: Writer, tag: number, value: bigint): void {
  w.tag(tag);
  w.view.setBigInt64(w.pos, checkInt64(value), true);
  w.pos += 8;
}

export function writeDouble(w: Writer, tag: number, value: number): void {
  w.tag(tag);
  w.view.setFloat64(w.pos, checkDouble(value), true);
  w.pos += 8;
}

export function writeBytes(w: Writer, tag: number, value: Uint8Array): void {
  w.tag(tag);
  w.varint(isBytes(value) ? value.length : refuse("a Uint8Array", value), 0);
  writeRaw(w, value);
}

/** Copies bytes in, with no tag or length. */
export function writeRaw(w: Writer, value: Uint8Array): void {
  // Copying from an array that was transferred away would throw, even if it was always empty.
  if (value.length === 0) return;
  w.reserve(value.length);
  w.bytes.set(value, w.pos);
  w.pos += value.length;
}

const utf8 = /*@__PURE__*/ new TextEncoder();

/** TextEncoder would silently turn half of a surrogate pair into U+FFFD. */
export function checkWellFormed(value: string): void {
  if (value.isWellFormed()) return;
  throw new TypeError(`the string has a lone surrogate at index ${value.search(/\p{Surrogate}/u)}`);
}

export function writeString(w: Writer, tag: number, value: string): void {
  const start = w.open(tag);
  if (typeof value !== "string") refuse("a string", value);
  const { length } = value;
  // A character takes up to three bytes, and `copyWords` may write three more.
  w.reserve(length * 3 + 3);
  const { bytes } = w;
  let written = 0;
  if (length < LONG_STRING) {
    for (; written < length; written++) {
      const code = value.charCodeAt(written);
      if (code >= 0x80) break;
      bytes[start + written] = code;
    }
  }
  if (written < length) {
    const isShort = length < SHORT_RUN;
    written = utf8.encodeInto(value, isShort ? scratch.bytes : bytes.subarray(start)).written;
    if (isShort) copyWords(scratch.view, 0, w.view, start, written);
  }
  if (written > length) checkWellFormed(value);
  w.pos += written;
  w.close(start);
}
