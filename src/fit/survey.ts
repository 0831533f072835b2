// Walks encoded bytes beside a type's fields, and builds nothing. So its memory does not depend on the input.
import { type Codec, type Field, fieldsOf, isList } from "../message/codec.js";
import { windowOn } from "../wire/bytes.js";
import { DecodeError } from "../wire/errors.js";
import { Reader, skip } from "../wire/reader.js";
import { DELIMITED, FIXED32, FIXED64, START_GROUP, VARINT } from "../wire/tags.js";

const RECURSION_LIMIT = 100;

/** How a field lies on the wire. */
interface Slot {
  readonly wireType: number;
  readonly mayBePacked?: boolean;
  /** The layout of a child message or a map entry. A function, because types refer to each other in cycles. */
  readonly inner?: (() => Layout) | undefined;
}

/** A message's slots, by field number. */
type Layout = ReadonlyMap<number, Slot>;

function wireTypeOf(scalar: string): number {
  if (scalar === "bytes" || scalar === "string") return DELIMITED;
  if (scalar === "double" || scalar.endsWith("fixed64")) return FIXED64;
  return scalar === "float" || scalar.endsWith("fixed32") ? FIXED32 : VARINT;
}

function slotOf(field: Field): Slot {
  const { key, scalar, child, group } = field;
  const value: Slot = child
    ? { wireType: group ? START_GROUP : DELIMITED, inner: () => layoutOf(child) }
    : { wireType: wireTypeOf(scalar), mayBePacked: isList(field) };
  if (!key) return value;
  const entry = new Map<number, Slot>().set(1, { wireType: wireTypeOf(key) }).set(2, value);
  return { wireType: DELIMITED, inner: () => entry };
}

const layouts = /*@__PURE__*/ new WeakMap<Codec, Layout>();

function layoutOf(codec: Codec): Layout {
  const known = layouts.get(codec);
  if (known) return known;
  const layout = new Map(fieldsOf(codec).map((field) => [field.no, slotOf(field)]));
  layouts.set(codec, layout);
  return layout;
}

/** What a walk over a message's bytes found. */
export interface Survey {
  hasUnknownFields: boolean;
  /** Where a known field first has the wrong wire type. A newer schema adds numbers, but never does that. */
  misfitOffset?: number;
  /** What ended the walk early. Decoding fails there too. */
  fault?: DecodeError;
}

function walk(r: Reader, layout: Layout, length: number, found: Survey): void {
  const outerEnd = r.enter(length);
  while (r.pos < r.end) {
    const start = r.pos;
    const tag = r.tag();
    const slot = layout.get(tag >>> 3);
    const wireType = tag & 7;
    if (slot?.wireType === wireType) {
      if (!slot.inner) skip(r, tag);
      else if (wireType === START_GROUP) walkGroup(r, slot.inner(), tag, found);
      else walk(r, slot.inner(), r.length(), found);
    } else if (slot?.mayBePacked && wireType === DELIMITED) {
      skip(r, tag);
    } else {
      skip(r, tag);
      found.hasUnknownFields = true;
      // Groups have long been out of use, so an unknown one is a sign of other bytes.
      if (slot || wireType === START_GROUP) found.misfitOffset ??= start;
    }
  }
  r.leave(outerEnd);
}

function walkGroup(r: Reader, layout: Layout, tag: number, found: Survey): void {
  const start = r.pos;
  const length = skip(r, tag) - start;
  const after = r.pos;
  r.pos = start;
  walk(r, layout, length, found);
  r.pos = after;
}

export function readerOn(bytes: Uint8Array): Reader {
  return new Reader(windowOn(bytes), 0, bytes.length, RECURSION_LIMIT);
}

export function survey(codec: Codec, bytes: Uint8Array): Survey {
  const found: Survey = { hasUnknownFields: false };
  try {
    walk(readerOn(bytes), layoutOf(codec), bytes.length, found);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    found.fault = error;
  }
  return found;
}

/** Where the field starts that the end of the bytes cuts short. If none is cut, that is their end. */
function findCutField(r: Reader): number {
  let start = r.pos;
  try {
    for (; r.pos < r.end; start = r.pos) skip(r, r.tag());
  } catch (error) {
    if (error instanceof DecodeError && error.code === "truncated") return start;
  }
  return r.end;
}

/** Fills `space` with a varint. One may be longer than its value needs. */
function overwriteVarint(space: Uint8Array, value: number): void {
  for (let i = 0, rest = value; i < space.length; i++, rest >>>= 7)
    space[i] = (rest & 0x7f) | (i < space.length - 1 ? 0x80 : 0);
}

/** The size of the varint at `at`, or 0 if the bytes end inside it. */
function varintSizeAt(bytes: Uint8Array, at: number): number {
  return bytes.subarray(at).findIndex((byte) => byte < 0x80) + 1;
}

/** Shortens the lengths of the messages that are cut. Returns how many of the bytes make a whole message. */
function closeInPlace(layout: Layout, bytes: Uint8Array, depth: number): number {
  const tagStart = findCutField(readerOn(bytes));
  const lengthStart = tagStart + varintSizeAt(bytes, tagStart);
  const bodyStart = lengthStart + varintSizeAt(bytes, lengthStart);
  if (bodyStart === lengthStart || depth === RECURSION_LIMIT) return tagStart;
  const tag = readerOn(bytes.subarray(tagStart)).tag();
  const inner = (tag & 7) === DELIMITED ? layout.get(tag >>> 3)?.inner : undefined;
  if (!inner) return tagStart;
  const length = closeInPlace(inner(), bytes.subarray(bodyStart), depth + 1);
  overwriteVarint(bytes.subarray(lengthStart, bodyStart), length);
  return bodyStart + length;
}

/** Makes a whole message of the start of one, by dropping the value that is cut. */
export function closeCut(codec: Codec, start: Uint8Array): Uint8Array {
  const copy = new Uint8Array(start);
  return copy.subarray(0, closeInPlace(layoutOf(codec), copy, 0));
}
