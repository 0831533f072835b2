// Unknown fields, stored as Protobuf-ES stores them: `data` is all that follows the tag,
// with a length prefix or a group's end tag.
import type { Message, UnknownField } from "@bufbuild/protobuf";
import { HIGH, words } from "../wire/bits.js";
import { copyBytes } from "../wire/bytes.js";
import { newReader, type Reader, readLength, readTag, readVarint, skip } from "../wire/reader.js";
import { DELIMITED, END_GROUP, START_GROUP, VARINT } from "../wire/tags.js";
import { writeRaw } from "../wire/write-scalars.js";
import { type Writer, writeTag } from "../wire/writer.js";

type Holder = Pick<Message, "$unknown">;

export function addUnknown(message: Holder, tag: number, data: Uint8Array): void {
  message.$unknown ??= [];
  message.$unknown.push({ no: tag >>> 3, wireType: tag & 7, data });
}

/** Keeps the bytes from `start` up to the cursor. */
export function keepUnknown(r: Reader, message: Holder, tag: number, start: number): void {
  addUnknown(message, tag, copyBytes(r.bytes, start, r.pos));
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
    writeTag(w, tagOf(field));
    writeRaw(w, field.data);
  }
}

/**
 * What equality and hashing see of unknown fields: their values, without padding, ordered by tag.
 * Order counts only among fields of one tag.
 */
export function unknownValues(fields: UnknownField[] = [], out: (number | Uint8Array)[] = []): (number | Uint8Array)[] {
  for (const field of [...fields].sort((a, b) => tagOf(a) - tagOf(b))) {
    const { data, wireType } = field;
    const r = newReader(data, 0, data.length, Number.POSITIVE_INFINITY, 0, false);
    out.push(tagOf(field));
    if (wireType === VARINT) {
      out.push(readVarint(r), words[HIGH]);
    } else if (wireType === START_GROUP) {
      const group: Holder = {};
      for (let tag = readTag(r); (tag & 7) !== END_GROUP; tag = readTag(r)) readUnknown(r, group, tag);
      unknownValues(group.$unknown, out).push(END_GROUP);
    } else {
      out.push(wireType === DELIMITED ? data.subarray(data.length - readLength(r)) : data);
    }
  }
  return out;
}
