// Walks encoded bytes beside a type's fields, and builds nothing. So its memory does not depend on the input.
import { type Codec, type Field, fieldsOf } from "../message/codec.js";
import { windowOn } from "../wire/bytes.js";
import { DecodeError } from "../wire/errors.js";
import { Reader, skip } from "../wire/reader.js";
import { DELIMITED, FIXED32, FIXED64, START_GROUP, VARINT } from "../wire/tags.js";

// Rounded up from what V8 takes. A value's share includes the slack of the list that holds it.
const MESSAGE_COST = 64;
const DECLARED_FIELD_COST = 16;
const VALUE_COST = 32;
const BYTE_ARRAY_COST = 256;

const RECURSION_LIMIT = 100;

/** How a field lies on the wire. */
interface Slot {
  readonly wireType: number;
  /** The fewest bytes that a value takes in a packed run, or 0 if the field cannot be packed. */
  readonly packedSize: number;
  readonly cost: number;
  /** The layout of a child message or a map entry. A function, because types refer to each other in cycles. */
  readonly inner?: (() => Layout) | undefined;
}

interface Layout {
  readonly typeName: string;
  readonly slots: ReadonlyMap<number, Slot>;
}

function scalarSlot(scalar: string, isList: boolean): Slot {
  const slot = (wireType: number, size: number): Slot => ({
    wireType,
    packedSize: isList ? size : 0,
    cost: VALUE_COST,
  });
  if (scalar === "bytes") return { wireType: DELIMITED, packedSize: 0, cost: BYTE_ARRAY_COST };
  if (scalar === "string") return slot(DELIMITED, 0);
  if (scalar === "double" || scalar.endsWith("fixed64")) return slot(FIXED64, 8);
  if (scalar === "float" || scalar.endsWith("fixed32")) return slot(FIXED32, 4);
  return slot(VARINT, 1);
}

function messageSlot(inner: () => Layout): Slot {
  return { wireType: DELIMITED, packedSize: 0, cost: MESSAGE_COST, inner };
}

function slotOf({ label, key, scalar, child, group }: Field): Slot {
  const isList = label === "list" || label === "packed";
  const value = child ? messageSlot(() => layoutOf(child)) : scalarSlot(scalar ?? "", isList);
  if (group) return { ...value, wireType: START_GROUP };
  if (!key) return value;
  const entry = { typeName: "", slots: new Map<number, Slot>().set(1, scalarSlot(key, false)).set(2, value) };
  return messageSlot(() => entry);
}

const layouts = /*@__PURE__*/ new WeakMap<Codec, Layout>();

function layoutOf(codec: Codec): Layout {
  const known = layouts.get(codec);
  if (known) return known;
  const slots = new Map(fieldsOf(codec).map((field) => [field.no, slotOf(field)]));
  const layout = { typeName: codec.typeName, slots };
  layouts.set(codec, layout);
  return layout;
}

/** What a walk over a message's bytes found. */
export interface Survey {
  /** About how many bytes the decoded objects would take, beside their strings and byte arrays. */
  cost: number;
  hasUnknownFields: boolean;
  /** Where a known field first has the wrong wire type. A newer schema adds numbers, but never does that. */
  misfitOffset?: number;
  /** What ended the walk early. Decoding fails there too. */
  fault?: DecodeError;
}

/** Is told of each message inside the surveyed one, and of where its fields start and end. */
export type Visitor = (typeName: string, start: number, end: number) => void;

function walk(r: Reader, { typeName, slots }: Layout, length: number, found: Survey, visit?: Visitor): void {
  const outerEnd = r.enter(length);
  visit?.(typeName, r.pos, r.end);
  found.cost += slots.size * DECLARED_FIELD_COST;
  while (r.pos < r.end) {
    const start = r.pos;
    const tag = r.tag();
    const slot = slots.get(tag >>> 3);
    const wireType = tag & 7;
    if (slot?.wireType === wireType) {
      found.cost += slot.cost;
      if (!slot.inner) skip(r, tag);
      else if (wireType === START_GROUP) walkGroup(r, slot.inner(), tag, found, visit);
      else walk(r, slot.inner(), r.length(), found, visit);
    } else if (slot?.packedSize && wireType === DELIMITED) {
      const size = r.length();
      r.take(size);
      found.cost += (size / slot.packedSize) * slot.cost;
    } else {
      skip(r, tag);
      found.cost += BYTE_ARRAY_COST;
      found.hasUnknownFields = true;
      // Groups have long been out of use, so an unknown one is a sign of other bytes.
      if (slot || wireType === START_GROUP) found.misfitOffset ??= start;
    }
  }
  r.leave(outerEnd);
}

function walkGroup(r: Reader, layout: Layout, tag: number, found: Survey, visit?: Visitor): void {
  const start = r.pos;
  const length = skip(r, tag) - start;
  const after = r.pos;
  r.pos = start;
  walk(r, layout, length, found, visit);
  r.pos = after;
}

export function readerOn(bytes: Uint8Array): Reader {
  return new Reader(windowOn(bytes), 0, bytes.length, RECURSION_LIMIT);
}

export function survey(codec: Codec, bytes: Uint8Array, visit?: Visitor): Survey {
  const found: Survey = { cost: 0, hasUnknownFields: false };
  try {
    walk(readerOn(bytes), layoutOf(codec), bytes.length, found, visit);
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
  const inner = (tag & 7) === DELIMITED ? layout.slots.get(tag >>> 3)?.inner : undefined;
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
