// Each scalar type's coding by name, for code that follows a field table.
import { readBulkDouble, readBulkFloat, readBulkInt64 } from "../wire/read-bulk.js";
import * as read from "../wire/read-scalars.js";
import { readString } from "../wire/read-string.js";
import type { Reader } from "../wire/reader.js";
import { DELIMITED, FIXED32, FIXED64, START_GROUP, VARINT } from "../wire/tags.js";
import { writeBulkDouble, writeBulkFloat, writeBulkInt64 } from "../wire/write-bulk.js";
import * as write from "../wire/write-scalars.js";
import type { Writer } from "../wire/writer.js";
import type { Scalar } from "./codec.js";

export interface ScalarCoding {
  readonly wireType: number;
  read(r: Reader): unknown;
  write(w: Writer, tag: number, value: unknown): void;
}

export const scalars: Record<Scalar, ScalarCoding> = /*@__PURE__*/ (() => ({
  double: { wireType: FIXED64, read: read.readDouble, write: write.writeDouble },
  float: { wireType: FIXED32, read: read.readFloat, write: write.writeFloat },
  int32: { wireType: VARINT, read: read.readInt32, write: write.writeInt32 },
  int64: { wireType: VARINT, read: read.readInt64, write: write.writeInt64 },
  uint32: { wireType: VARINT, read: read.readUint32, write: write.writeUint32 },
  uint64: { wireType: VARINT, read: read.readUint64, write: write.writeUint64 },
  sint32: { wireType: VARINT, read: read.readSint32, write: write.writeSint32 },
  sint64: { wireType: VARINT, read: read.readSint64, write: write.writeSint64 },
  fixed32: { wireType: FIXED32, read: read.readFixed32, write: write.writeFixed32 },
  fixed64: { wireType: FIXED64, read: read.readFixed64, write: write.writeFixed64 },
  sfixed32: { wireType: FIXED32, read: read.readSfixed32, write: write.writeSfixed32 },
  sfixed64: { wireType: FIXED64, read: read.readSfixed64, write: write.writeSfixed64 },
  bool: { wireType: VARINT, read: read.readBool, write: write.writeBool },
  string: { wireType: DELIMITED, read: readString, write: write.writeString },
  bytes: { wireType: DELIMITED, read: read.readBytes, write: write.writeBytes },
}))();

/** The faster loops for a packed run. */
export interface BulkCoding {
  read(r: Reader, list: unknown[]): unknown[];
  write(w: Writer, tag: number, list: unknown[]): void;
}

const bulkCodings: Partial<Record<Scalar, BulkCoding>> = {
  double: { read: readBulkDouble, write: writeBulkDouble },
  float: { read: readBulkFloat, write: writeBulkFloat },
  int64: { read: readBulkInt64, write: writeBulkInt64 },
};

/** Only the types that hold data in bulk have loops of their own. The plugin and `fromSchema` both ask here. */
export function bulkCoding({ scalar, asText }: Typed): BulkCoding | undefined {
  return scalar && !asText ? bulkCodings[scalar] : undefined;
}

/** Bytes are made anew each time, so that transferring one message's cannot detach another's. */
export function zeroOf(scalar: Scalar): string | number | bigint | boolean | Uint8Array {
  if (scalar === "bytes") return new Uint8Array();
  if (scalar === "string") return "";
  if (scalar === "bool") return false;
  return scalar.endsWith("64") ? 0n : 0;
}

interface Typed {
  readonly scalar: Scalar | undefined;
  readonly group?: boolean | undefined;
  readonly asText?: boolean | undefined;
}

/** The tag of one value of the field's type, under the number `no`. */
export function valueTag(no: number, { scalar, group }: Typed): number {
  if (scalar) return no * 8 + scalars[scalar].wireType;
  return no * 8 + (group ? START_GROUP : DELIMITED);
}

/** The tag of a packed run or a map entry. */
export function delimitedTag(no: number): number {
  return no * 8 + DELIMITED;
}

export function isPackable(scalar: Scalar): boolean {
  return scalars[scalar].wireType !== DELIMITED;
}

/** The size of each item of a packed run, or undefined for varints. */
export function fixedSize(scalar: Scalar): number | undefined {
  const { wireType } = scalars[scalar];
  if (wireType === FIXED64) return 8;
  return wireType === FIXED32 ? 4 : undefined;
}

export function hasIntegerKeys(key: Scalar): boolean {
  return key !== "string" && key !== "bool";
}

export function isUnsigned(scalar: Scalar): boolean {
  return scalar.startsWith("uint") || scalar.startsWith("fixed");
}
