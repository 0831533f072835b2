import { HIGH, LOW, words } from "./bits.js";
import { MAX_LENGTH } from "./bytes.js";
import { DecodeError, type DecodeErrorCode } from "./errors.js";
import { DELIMITED, END_GROUP, FIXED32, FIXED64, NO_TAG, START_GROUP, VARINT, varintSize } from "./tags.js";

/** A cursor over bytes. Its operations are free functions, so a bundle keeps only those that it uses. */
export interface Reader {
  readonly bytes: Uint8Array;
  pos: number;
  /** The end of the innermost message, map entry or packed run. Nothing reads past it. */
  end: number;
  /** Levels below the root. */
  depth: number;
  readonly recursionLimit: number;
  /** The offset of `bytes[0]` in the whole input. */
  readonly base: number;
  /** Whether a frame declared the root's end, so that crossing it is damage and not a cut. */
  readonly framed: boolean;
  /** The failing field, built from the inside out as an error unwinds. */
  path: string;
}

export function newReader(
  bytes: Uint8Array,
  pos: number,
  end: number,
  recursionLimit: number,
  base: number,
  framed: boolean,
): Reader {
  return { bytes, pos, end, depth: 0, recursionLimit, base, framed, path: "" };
}

export function fail(r: Reader, at: number, detail: string, code: DecodeErrorCode = "malformed"): never {
  throw new DecodeError(code, r.base + at, detail);
}

function overrun(r: Reader, at: number, what: string): never {
  if (r.depth > 0 || r.framed) fail(r, at, `${what} crosses the end of its parent`);
  fail(r, at, `the input ends inside ${what}`, "truncated");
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
  fail(r, r.pos, "a varint is longer than 10 bytes");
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
  const tag = readVarint(r) >>> 0;
  if (words[HIGH] !== 0 || r.pos - at > 5) fail(r, at, "a tag is longer than 32 bits");
  if (tag < 8) fail(r, at, "a field has the number 0");
  return tag;
}

/** Reads a length, and checks that as many bytes follow. */
export function readLength(r: Reader): number {
  const pos = r.pos;
  const byte = r.bytes[pos];
  if (byte < 0x80 && byte < r.end - pos) {
    r.pos = pos + 1;
    return byte;
  }
  return readLongLength(r);
}

function readLongLength(r: Reader): number {
  const at = r.pos;
  const length = readVarint(r);
  // A tenth byte has bits that `words` cannot hold.
  if (length < 0 || words[HIGH] !== 0 || (r.pos - at === 10 && r.bytes[at + 9] !== 0)) {
    fail(r, at, `a field's length is over ${MAX_LENGTH}`);
  }
  if (length > r.end - r.pos) overrun(r, at, `a field of ${length} bytes`);
  return length;
}

/** Steps over a value of fixed size, and returns where it starts. */
export function take(r: Reader, size: number): number {
  const at = r.pos;
  if (size > r.end - at) overrun(r, at, `a value of ${size} bytes`);
  r.pos = at + size;
  return at;
}

function tooDeep(r: Reader): never {
  fail(r, r.pos, `nesting is deeper than recursionLimit (${r.recursionLimit})`, "too-deep");
}

/** Steps over the value that follows `tag`. */
export function skip(r: Reader, tag: number, depth = r.depth): void {
  const wireType = tag & 7;
  if (wireType === VARINT) readVarint(r);
  else if (wireType === FIXED64) take(r, 8);
  else if (wireType === FIXED32) take(r, 4);
  else if (wireType === DELIMITED) take(r, readLength(r));
  else if (wireType === START_GROUP) skipGroup(r, tag, depth);
  else {
    const fault = wireType === END_GROUP ? "ends a group that is not open" : `has the invalid wire type ${wireType}`;
    fail(r, r.pos - varintSize(tag), `field ${tag >>> 3} ${fault}`);
  }
}

/** Steps over a group and its end tag. Returns where that tag starts. */
function skipGroup(r: Reader, startTag: number, depth: number): number {
  if (depth >= r.recursionLimit) tooDeep(r);
  const start = r.pos;
  while (r.pos < r.end) {
    const at = r.pos;
    const tag = readTag(r);
    if (tag === startTag + 1) return at;
    skip(r, tag, depth + 1);
  }
  overrun(r, start, "a group");
}

/** Narrows the reader to the message or map entry that follows `tag`. Returns what `leave` needs. */
export function enter(r: Reader, tag: number): number {
  const outerEnd = r.end;
  if ((tag & 7) === DELIMITED) {
    const length = readLength(r);
    r.end = r.pos + length;
  } else if (tag === NO_TAG) {
    return outerEnd;
  } else {
    // Finding a group's end first lets one loop read both kinds of child.
    const start = r.pos;
    r.end = skipGroup(r, tag, r.depth);
    r.pos = start;
  }
  if (++r.depth > r.recursionLimit) tooDeep(r);
  return outerEnd;
}

export function leave(r: Reader, tag: number, outerEnd: number): void {
  r.end = outerEnd;
  r.depth--;
  if ((tag & 7) === START_GROUP) readTag(r);
}
