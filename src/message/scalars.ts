// Each scalar type's coding by name, for code that follows a field table.
import { NO_BYTES } from "../wire/bytes.js";
import * as read from "../wire/read-scalars.js";
import { readString } from "../wire/read-string.js";
import type { Reader } from "../wire/reader.js";
import { DELIMITED, FIXED32, FIXED64, START_GROUP, VARINT } from "../wire/tags.js";
import * as write from "../wire/write-scalars.js";
import type { Writer } from "../wire/writer.js";
import type { Scalar } from "./codec.js";

export interface ScalarCoding {
  readonly wireType: number;
  readonly zero: unknown;
  read(r: Reader): unknown;
  write(w: Writer, tag: number, value: unknown): void;
}

export const scalars: Record<Scalar, ScalarCoding> = /*@__PURE__*/ (() => ({
  double: { wireType: FIXED64, zero: 0, read: read.readDouble, write: write.writeDouble },
  float: { wireType: FIXED32, zero: 0, read: read.readFloat, write: write.writeFloat },
  int32: { wireType: VARINT, zero: 0, read: read.readInt32, write: write.writeInt32 },
  int64: { wireType: VARINT, zero: 0n, read: read.readInt64, write: write.writeInt64 },
  uint32: { wireType: VARINT, zero: 0, read: read.readUint32, write: write.writeUint32 },
  uint64: { wireType: VARINT, zero: 0n, read: read.readUint64, write: write.writeUint64 },
  sint32: { wireType: VARINT, zero: 0, read: read.readSint32, write: write.writeSint32 },
  sint64: { wireType: VARINT, zero: 0n, read: read.readSint64, write: write.writeSint64 },
  fixed32: { wireType: FIXED32, zero: 0, read: read.readFixed32, write: write.writeFixed32 },
  fixed64: { wireType: FIXED64, zero: 0n, read: read.readFixed64, write: write.writeFixed64 },
  sfixed32: { wireType: FIXED32, zero: 0, read: read.readSfixed32, write: write.writeSfixed32 },
  sfixed64: { wireType: FIXED64, zero: 0n, read: read.readSfixed64, write: write.writeSfixed64 },
  bool: { wireType: VARINT, zero: false, read: read.readBool, write: write.writeBool },
  string: { wireType: DELIMITED, zero: "", read: readString, write: write.writeString },
  bytes: { wireType: DELIMITED, zero: NO_BYTES, read: read.readBytes, write: write.writeBytes },
}))();

interface Typed {
  readonly scalar: Scalar | undefined;
  readonly group?: boolean | undefined;
}

/** The tag of one value of the field's type, under the number `no`. */
export function valueTag(no: number, { scalar, group }: Typed): number {
  return no * 8 + (scalar ? scalars[scalar].wireType : group ? START_GROUP : DELIMITED);
}

/** The tag of a packed run or a map entry. */
export function delimitedTag(no: number): number {
  return no * 8 + DELIMITED;
}

export function isPackable({ scalar }: Typed): boolean {
  return scalar !== undefined && scalars[scalar].wireType !== DELIMITED;
}

/** The size of each item of a packed run, or 0 for varints. */
export function fixedSize(scalar: Scalar): number {
  const { wireType } = scalars[scalar];
  return wireType === FIXED64 ? 8 : wireType === FIXED32 ? 4 : 0;
}

export function hasIntegerKeys(key: Scalar | undefined): boolean {
  return key !== "string" && key !== "bool";
}
