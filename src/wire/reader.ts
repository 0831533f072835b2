import { HIGH, LOW, words } from "./bits.js";
import { MAX_LENGTH, type Window } from "./bytes.js";
import { DecodeError, type DecodeErrorCode } from "./errors.js";
import { DELIMITED, FIXED32, FIXED64, START_GROUP, VARINT } from "./tags.js";

/** A cursor over bytes. Its operations are free functions, so a bundle keeps only those that it uses. */
export interface Reader extends Window {
  pos: number;
  /** The end of the innermost message, map entry or packed run. Nothing reads past it. */
  end: number;
  /** Levels below the root. */
  depth: number;
  readonly recursionLimit: number;
  /** For a frame or record, the offset of `bytes[0]` in the whole input. Crossing its end is damage, not a cut. */
  readonly base: number | undefined;
  /** The failing field, built from the inside out as an error unwinds. */
  path: string;
}

export function newReader(
  { bytes, view, base }: Window & { base?: number },
  pos: number,
  end: number,
  recursionLimit: number,
): Reader {
  return { bytes, view, pos, end, depth: 0, recursionLimit, base, path: "" };
}

export function fail(r: Reader, at: number, detail: string, code: DecodeErrorCode = "malformed"): never {
  throw new DecodeError(code, (r.base ?? 0) + at, detail);
}

function overrun(r: Reader, at: number, what: string): never {
  const isNested = r.depth > 0 || r.base !== undefined;
  fail(r, at, `the ${isNested ? "parent" : "input"} ends inside ${what}`, isNested ? "malformed" : "truncated");
}

/** Reads any varint into `words`, and returns its low 32 bits, signed. */
export function readVarint(r: Reader): number {
  const { bytes, end } = r;
  let pos = r.pos;
  let low = 0;
  let high = 0;
  for (let shift = 0; shift < 70; shift += 7) {
    if (pos >= end) overrun(r, r.pos, "a varint");
    const byte = bytes[pos++];
    const bits = byte & 0x7f;
    if (shift < 32) low |= bits << shift;
    if (shift >= 28) high |= shift === 28 ? bits >> 4 : bits << (shift - 32);
    if (byte < 0x80) {
      r.pos = pos;
      words[LOW] = low;
      words[HIGH] = high;
      return low;
    }
  }
  fail(r, r.pos, "a varint over 10 bytes");
}

/** Reads a tag or a length of several bytes. Summed as a float, so that no high bit is lost. */
function readSize(r: Reader): number {
  const start = r.pos;
  readVarint(r);
  let size = 0;
  for (let at = r.pos; at > start; ) size = size * 0x80 + (r.bytes[--at] & 0x7f);
  return size;
}

/** Reads a tag. The caller has checked that `pos` is before `end`. */
export function readTag(r: Reader): number {
  const byte = r.bytes[r.pos];
  // Below 8 is field 0, which the long form refuses.
  if (byte < 0x80 && byte >= 8) {
    r.pos++;
    return byte;
  }
  return readLongTag(r);
}

function readLongTag(r: Reader): number {
  const at = r.pos;
  const tag = readSize(r);
  return tag < 8 || tag >= 2 ** 32 || r.pos - at > 5 ? fail(r, at, `invalid tag ${tag}`) : tag >>> 0;
}

/** Reads a length, and checks that as many bytes follow. */
export function readLength(r: Reader): number {
  const byte = r.bytes[r.pos];
  if (byte < 0x80 && byte < r.end - r.pos) {
    r.pos++;
    return byte;
  }
  return readLongLength(r);
}

function readLongLength(r: Reader): number {
  const at = r.pos;
  const length = readSize(r);
  if (length > MAX_LENGTH) fail(r, at, `invalid length ${length}`);
  if (length > r.end - r.pos) overrun(r, at, `a field of ${length} bytes`);
  return length | 0;
}

/** Steps over bytes, and returns where they start. */
export function take(r: Reader, length: number): number {
  const at = r.pos;
  if (length > r.end - at) overrun(r, at, `a field of ${length} bytes`);
  r.pos = at + length;
  return at;
}

function checkDepth(r: Reader, depth: number): void {
  // Written so that a limit of NaN refuses, and does not lift the limit.
  if (!(depth <= r.recursionLimit)) fail(r, r.pos, "nesting over recursionLimit", "too-deep");
}

/** Steps over the value that follows `tag`. For a group, returns where its end tag starts. */
export function skip(r: Reader, tag: number, depth = r.depth): number {
  const wireType = tag & 7;
  if (wireType === VARINT) return readVarint(r);
  if (wireType === FIXED64) return take(r, 8);
  if (wireType === FIXED32) return take(r, 4);
  if (wireType === DELIMITED) return take(r, readLength(r));
  if (wireType !== START_GROUP) fail(r, r.pos - 1, `invalid wire type ${wireType}`);
  checkDepth(r, depth + 1);
  while (r.pos < r.end) {
    const at = r.pos;
    const inner = readTag(r);
    if (inner === tag + 1) return at;
    skip(r, inner, depth + 1);
  }
  overrun(r, r.pos, "a group");
}

/** Narrows the reader to a packed run, which counts against no limit. Returns what `leave` needs. */
export function enterRun(r: Reader): number {
  const outerEnd = r.end;
  r.end = readLength(r) + r.pos;
  r.depth++;
  return outerEnd;
}

/** Narrows the reader to a child message or a map entry. Returns what `leave` needs. */
export function enter(r: Reader): number {
  const outerEnd = enterRun(r);
  checkDepth(r, r.depth);
  return outerEnd;
}

/** Steps back out, and passes on what was read inside. */
export function leave<Value>(r: Reader, outerEnd: number, value: Value): Value {
  r.end = outerEnd;
  r.depth--;
  return value;
}
