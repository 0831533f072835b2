// Unknown fields, stored as Protobuf-ES stores them: `data` is all that follows the tag,
// with a length prefix or a group's end tag.
import type { Message, UnknownField } from "@bufbuild/protobuf";
import { copyBytes, windowOn } from "../wire/bytes.js";
import { readInt64 } from "../wire/read-scalars.js";
import { Reader, skip } from "../wire/reader.js";
import { borrow } from "../wire/scratch.js";
import { DELIMITED, START_GROUP, VARINT } from "../wire/tags.js";
import { writeRaw } from "../wire/write-scalars.js";
import type { Writer } from "../wire/writer.js";

type Holder = Pick<Message, "$unknown">;

/** Keeps the bytes from `start` up to the cursor. */
export function keepUnknown(r: Reader, message: Holder, tag: number, start: number): void {
  message.$unknown ??= [];
  message.$unknown.push({ no: tag >>> 3, wireType: tag & 7, data: copyBytes(borrow(r, start)) });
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

export type UnknownValue = false | number | bigint | Uint8Array | UnknownValue[];

/**
 * What equality and hashing see of unknown fields: each tag with its value, less any padding, in tag order.
 * So order counts only among the fields of one tag.
 */
export function unknownValues({ $unknown = [] }: Holder): UnknownValue[] {
  return $unknown
    .toSorted((a, b) => tagOf(a) - tagOf(b))
    .map((field) => {
      const { wireType, data } = field;
      const r = new Reader(windowOn(data), 0, data.length, Infinity);
      const group: Holder = {};
      if (wireType === DELIMITED) r.length();
      if (wireType === START_GROUP) for (let tag = r.tag(); r.pos < r.end; tag = r.tag()) readUnknown(r, group, tag);
      return [tagOf(field), wireType === VARINT && readInt64(r), data.subarray(r.pos), unknownValues(group)];
    });
}
