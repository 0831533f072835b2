// Unknown fields, stored as Protobuf-ES stores them: `data` is all that follows the tag,
// with a length prefix or a group's end tag.
import type { Message, UnknownField } from "@bufbuild/protobuf";
import { copyBytes, windowOn } from "../wire/bytes.js";
import { UNKNOWN_COST } from "../wire/decoded-size.js";
import { append } from "../wire/read-lists.js";
import { readInt64 } from "../wire/read-scalars.js";
import { Reader, skip } from "../wire/reader.js";
import { borrow } from "../wire/scratch.js";
import { DELIMITED, START_GROUP, VARINT } from "../wire/tags.js";
import { writeRaw } from "../wire/write-scalars.js";
import type { Writer } from "../wire/writer.js";

type Holder = Pick<Message, "$unknown">;

/** Keeps the bytes from `start` up to the cursor. */
export function keepUnknown(r: Reader, message: Holder, tag: number, start: number): void {
  r.charge(UNKNOWN_COST);
  const field = { no: tag >>> 3, wireType: tag & 7, data: copyBytes(borrow(r, start)) };
  message.$unknown = append(r, message.$unknown ?? [], field);
}

export function readUnknown(r: Reader, message: Holder, tag: number): void {
  const start = r.pos;
  skip(r, tag);
  keepUnknown(r, message, tag, start);
}

export function tagOf(field: UnknownField): number {
  return field.no * 8 + field.wireType;
}

export function writeUnknown(w: Writer, fields: UnknownField[]): void {
  for (const field of fields) {
    w.tag(tagOf(field));
    writeRaw(w, field.data);
  }
}

export type UnknownValue = number | bigint | Uint8Array | UnknownValue[];

/** A field's value, less any padding of its varint or its length. */
function unknownValue({ wireType, data }: UnknownField): UnknownValue {
  const r = new Reader(windowOn(data), 0, data.length, Infinity);
  if (wireType === VARINT) return readInt64(r);
  if (wireType === DELIMITED) return data.subarray(r.take(r.length()));
  if (wireType !== START_GROUP) return data;
  const group: Holder = {};
  // The last tag ends the group.
  for (let tag = r.tag(); r.pos < r.end; tag = r.tag()) readUnknown(r, group, tag);
  return unknownValues(group);
}

/**
 * What equality and hashing see of unknown fields: each tag with its value, in tag order.
 * So order counts only among the fields of one tag.
 */
export function unknownValues({ $unknown = [] }: Holder): UnknownValue[] {
  return $unknown.toSorted((a, b) => tagOf(a) - tagOf(b)).map((field) => [tagOf(field), unknownValue(field)]);
}
