import type { Window } from "./bytes.js";
import { tooLargeToDecode } from "./decoded-size.js";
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
  declare readonly maxDecodedBytes: number;
  /** The memory that the values read so far may take. */
  charged = 0;
  /** Levels below the root, which is 0 once it is entered. */
  depth = -1;
  /** The failing field, built from the inside out as an error unwinds. */
  path = "";

  constructor(
    window: Window & { base?: number },
    pos: number,
    end: number,
    recursionLimit: number,
    maxDecodedBytes = Infinity,
  ) {
    this.bytes = window.bytes;
    this.view = window.view;
    this.base = window.base;
    this.pos = pos;
    this.end = end;
    this.recursionLimit = recursionLimit;
    this.maxDecodedBytes = maxDecodedBytes;
  }

  /** Counts the memory of a value that is about to be made. */
  charge(cost: number): void {
    this.charged += cost;
    if (this.charged > this.maxDecodedBytes) tooCostly(this);
  }

  /** Reads a tag. The caller has checked that `pos` is before `end`. */
  tag(): number {
    const byte = this.bytes[this.pos];
    if (byte >= 0x80) return readLongTag(this);
    this.pos++;
    return byte;
  }

  /** Reads a length, and checks that as many bytes follow. */
  length(): number {
    const byte = this.bytes[this.pos];
    if (byte < 0x80 && byte < this.end - this.pos) {
      this.pos++;
      return byte;
    }
    return readLongLength(this);
  }

  /** Reads any varint, and returns its low 32 bits, signed. */
  varint(): number {
    let { pos } = this;
    let low = 0;
    for (let shift = 0; shift < 70; shift += 7) {
      if (pos >= this.end) overrun(this, this.pos, "a varint");
      const byte = this.bytes[pos++];
      if (shift < 32) low |= (byte & 0x7f) << shift;
      if (byte < 0x80) {
        this.pos = pos;
        return low;
      }
    }
    fail(this, this.pos, "a varint is over the limit of 10 bytes");
  }

  /** Steps over bytes, and returns where they start. */
  take(length: number): number {
    const at = this.pos;
    if (length > this.end - at) overrun(this, at, `a field of ${length} bytes`);
    this.pos = at + length;
    return at;
  }

  /** Narrows the reader to the next `length` bytes. Returns what `leave` needs. */
  narrow(length: number): number {
    const outerEnd = this.end;
    this.end = this.pos + length;
    this.depth++;
    return outerEnd;
  }

  /** Narrows the reader to a message or a map entry, which counts against `recursionLimit` as a packed run does not. */
  enter(length = this.length(), cost = 0): number {
    if (this.depth >= this.recursionLimit) tooDeep(this);
    this.charge(cost);
    return this.narrow(length);
  }

  /** Steps back out. */
  leave(outerEnd: number): void {
    this.end = outerEnd;
    this.depth--;
  }
}

export function fail(
  r: Reader,
  at: number,
  detail: string,
  code: DecodeErrorCode = "malformed",
  facts?: { cause: unknown },
): never {
  throw new DecodeError(code, (r.base ?? 0) + at, detail, facts);
}

/** The detail of the `too-deep` error. */
export function overRecursionLimit(limit: number): string {
  return `the nesting is over the recursionLimit of ${limit}`;
}

function tooDeep(r: Reader): never {
  fail(r, r.pos, overRecursionLimit(r.recursionLimit), "too-deep");
}

function tooCostly(r: Reader): never {
  throw tooLargeToDecode((r.base ?? 0) + r.pos, r.maxDecodedBytes);
}

/** The fault of a value that crosses the reader's end. */
export function overrun(r: Reader, at: number, what: string): never {
  const isNested = r.depth > 0 || r.base !== undefined;
  fail(r, at, `the ${isNested ? "parent" : "input"} ends inside ${what}`, isNested ? "malformed" : "truncated");
}

/** The high 32 bits of the whole varint from `bytes[start]` to `end`. They begin in its fifth byte. */
export function varintHighWord(bytes: Uint8Array, start: number, end: number): number {
  if (end - start < 5) return 0;
  let high = (bytes[start + 4] & 0x7f) >> 4;
  for (let at = start + 5, shift = 3; at < end; at++, shift += 7) high |= (bytes[at] & 0x7f) << shift;
  return high;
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
  const at = r.pos;
  const tag = readSize(r);
  if (tag >= 2 ** 32 || r.pos - at > 5) fail(r, at, `the tag ${tag} is over the limit of 32 bits`);
  return tag >>> 0;
}

function readLongLength(r: Reader): number {
  const at = r.pos;
  const length = readSize(r);
  if (length > MAX_LENGTH) fail(r, at, `the length ${length} is over the limit of ${MAX_LENGTH}`);
  if (length > r.end - r.pos) overrun(r, at, `a field of ${length} bytes`);
  return length | 0;
}

/** Steps over the value that follows `tag`. For a group, returns where its end tag starts. */
export function skip(r: Reader, tag: number, depth = r.depth): number {
  const wireType = tag & 7;
  // No message has a field 0, so every such tag comes here.
  if (tag < 8) fail(r, r.pos - 1, "a field has the invalid number 0");
  if (wireType === VARINT) return r.varint();
  if (wireType === FIXED64) return r.take(8);
  if (wireType === FIXED32) return r.take(4);
  if (wireType === DELIMITED) return r.take(r.length());
  if (wireType !== START_GROUP) fail(r, r.pos - 1, `field ${tag >>> 3} has the invalid wire type ${wireType}`);
  if (depth >= r.recursionLimit) tooDeep(r);
  while (r.pos < r.end) {
    const at = r.pos;
    const inner = r.tag();
    if (inner === tag + 1) return at;
    skip(r, inner, depth + 1);
  }
  overrun(r, r.pos, "a group");
}
