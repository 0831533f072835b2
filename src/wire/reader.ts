import type { Window } from "./bytes.js";
import { DecodeError, type DecodeErrorCode } from "./errors.js";
import { MAX_LENGTH } from "./sizes.js";
import { DELIMITED, FIXED32, FIXED64, START_GROUP, VARINT } from "./tags.js";

/**
 * A cursor over bytes. The steps that every message needs are methods, which V8 inlines at no cost, whereas it
 * checks an imported function at each call. Each type's reading is a free function, which a bundle can drop.
 */
export class Reader implements Window {
  declare readonly bytes: Window["bytes"];
  declare readonly view: DataView;
  /** For a frame or record, the offset of `bytes[0]` in the whole input. Crossing its end is damage, not a cut. */
  declare readonly base: number | undefined;
  declare pos: number;
  /** The end of the innermost message, map entry or packed run. Nothing reads past it. */
  declare end: number;
  declare readonly recursionLimit: number;
  /** Levels below the root, which is 0 once it is entered. */
  depth = -1;
  /** The high 32 bits of the last value that `varint` read. */
  high = 0;
  /** The failing field, built from the inside out as an error unwinds. */
  path = "";

  constructor(window: Window & { base?: number }, pos: number, end: number, recursionLimit: number) {
    this.bytes = window.bytes;
    this.view = window.view;
    this.base = window.base;
    this.pos = pos;
    this.end = end;
    this.recursionLimit = recursionLimit;
  }

  /** Reads a tag. The caller has checked that `pos` is before `end`. */
  tag(): number {
    const byte = this.bytes[this.pos++];
    return byte < 0x80 ? byte : readLongTag(this);
  }

  /** Reads a length, and checks that as many bytes follow. */
  length(): number {
    const byte = this.bytes[this.pos++];
    return byte < 0x80 && byte <= this.end - this.pos ? byte : readLongLength(this);
  }

  /** Reads any varint, and returns its low 32 bits, signed. */
  varint(): number {
    let { pos } = this;
    let low = 0;
    let high = 0;
    for (let shift = 0; shift < 70; shift += 7) {
      if (pos >= this.end) overrun(this, this.pos, "a varint");
      const byte = this.bytes[pos++];
      const bits = byte & 0x7f;
      if (shift < 32) low |= bits << shift;
      if (shift >= 28) high |= shift === 28 ? bits >> 4 : bits << (shift - 32);
      if (byte < 0x80) {
        this.pos = pos;
        this.high = high;
        return low;
      }
    }
    fail(this, this.pos, "a varint over 10 bytes");
  }

  /** Steps over bytes, and returns where they start. */
  take(length: number): number {
    const at = this.pos;
    if (length > this.end - at) overrun(this, at, `a field of ${length} bytes`);
    this.pos = at + length;
    return at;
  }

  /** Narrows the reader to a message, a map entry or a packed run. Returns what `leave` needs. */
  enter(length = this.length(), limit = this.recursionLimit): number {
    const outerEnd = this.end;
    this.end = this.pos + length;
    // Written so that a limit of NaN refuses, and does not lift the limit.
    if (!(++this.depth <= limit)) tooDeep(this);
    return outerEnd;
  }

  /** Steps back out. */
  leave(outerEnd: number): void {
    this.end = outerEnd;
    this.depth--;
  }
}

export function fail(r: Reader, at: number, detail: string, code: DecodeErrorCode = "malformed"): never {
  throw new DecodeError(code, (r.base ?? 0) + at, detail);
}

function tooDeep(r: Reader): never {
  fail(r, r.pos, "nesting over recursionLimit", "too-deep");
}

function overrun(r: Reader, at: number, what: string): never {
  const isNested = r.depth > 0 || r.base !== undefined;
  fail(r, at, `the ${isNested ? "parent" : "input"} ends inside ${what}`, isNested ? "malformed" : "truncated");
}

/** Reads a tag or a length of several bytes. Summed as a float, so that no high bit is lost. */
function readSize(r: Reader): number {
  const start = r.pos;
  r.varint();
  let size = 0;
  for (let at = r.pos; at > start; ) size = size * 0x80 + (r.bytes[--at] & 0x7f);
  return size;
}

function readLongTag(r: Reader): number {
  const at = --r.pos;
  const tag = readSize(r);
  return tag >= 2 ** 32 || r.pos - at > 5 ? fail(r, at, `invalid tag ${tag}`) : tag >>> 0;
}

function readLongLength(r: Reader): number {
  const at = --r.pos;
  const length = readSize(r);
  if (length > MAX_LENGTH) fail(r, at, `invalid length ${length}`);
  if (length > r.end - r.pos) overrun(r, at, `a field of ${length} bytes`);
  return length | 0;
}

/** Steps over the value that follows `tag`. For a group, returns where its end tag starts. */
export function skip(r: Reader, tag: number, depth = r.depth): number {
  const wireType = tag & 7;
  // No message has a field 0, so every such tag comes here.
  if (tag < 8) fail(r, r.pos - 1, `invalid tag ${tag}`);
  if (wireType === VARINT) return r.varint();
  if (wireType === FIXED64) return r.take(8);
  if (wireType === FIXED32) return r.take(4);
  if (wireType === DELIMITED) return r.take(r.length());
  if (wireType !== START_GROUP) fail(r, r.pos - 1, `invalid wire type ${wireType}`);
  if (!(depth < r.recursionLimit)) tooDeep(r);
  while (r.pos < r.end) {
    const at = r.pos;
    const inner = r.tag();
    if (inner === tag + 1) return at;
    skip(r, inner, depth + 1);
  }
  overrun(r, r.pos, "a group");
}
