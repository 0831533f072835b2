// The steps that generated codecs and `fromSchema` share, beyond reading and writing bytes.
import type { Message } from "@bufbuild/protobuf";
import { copyBytes } from "../wire/bytes.js";
import { readPackedInt32 } from "../wire/read-packed.js";
import { readInt32 } from "../wire/read-scalars.js";
import type { Reader } from "../wire/reader.js";
import { DELIMITED, VARINT } from "../wire/tags.js";
import { writeInt32 } from "../wire/write-scalars.js";
import { open, putVarint64, refuse, type Writer } from "../wire/writer.js";
import { type AnyMessage, type Codec, type Field, fieldsOf } from "./codec.js";
import { addUnknown, keepUnknown } from "./unknown.js";

/** Makes a message whose unset fields read their defaults from a prototype, as proto2's do. */
export function withDefaults<Shape extends Message>(defaults: object, own: Partial<Shape>): Shape {
  return Object.assign(Object.create(defaults), own);
}

/** Tells a proto2 field that is set from its default. */
export function isSet(message: AnyMessage, local: string): boolean {
  return Object.hasOwn(message, local) && message[local] !== undefined;
}

/** Starts a message in the output, after checking its type. Returns what `close` needs. */
export function openMessage(w: Writer, tag: number, message: Message, typeName: string): number {
  const start = open(w, tag);
  if (message?.$typeName !== typeName) refuse(`a ${typeName} message`, message);
  return start;
}

export function refuseField(w: Writer, tag: number, expected: string, value: unknown): never {
  w.tag = tag;
  refuse(expected, value);
}

function fieldAt(codec: Codec, tag: number): Field | undefined {
  return fieldsOf(codec).find((field) => field.no === tag >>> 3);
}

/** Adds the field that was being read to the error's path, and returns the error. */
export function readFailed(error: unknown, r: Reader, codec: Codec, tag: number, message: AnyMessage): unknown {
  const field = fieldAt(codec, tag);
  if (field) {
    const index = field.label === "list" ? `[${message[field.local].length}]` : "";
    r.path = `.${field.name}${index}${r.path}`;
  }
  return error;
}

/** Adds the field that was being written to the error's path. `index` is the list item, or -1. */
export function writeFailed(error: unknown, w: Writer, codec: Codec, ownTag: number, index = -1): unknown {
  const field = w.tag === 0 ? undefined : fieldAt(codec, w.tag);
  if (field) w.path = `.${field.name}${index < 0 ? "" : `[${index}]`}${w.path}`;
  w.tag = ownTag;
  return error;
}

/** Reads a closed enum. A number that it does not declare becomes an unknown field, and gives undefined. */
export function readClosed<Value extends number>(
  r: Reader,
  message: Message,
  tag: number,
  declared: readonly number[],
): Value | undefined {
  const start = r.pos;
  const value = readInt32<Value>(r);
  if (declared.includes(value)) return value;
  keepUnknown(r, message, tag, start);
  return undefined;
}

export function readPackedClosed(
  r: Reader,
  message: Message,
  tag: number,
  declared: readonly number[],
  list: number[],
): void {
  const varint = new Uint8Array(10);
  for (const value of readPackedInt32<number>(r, [])) {
    if (declared.includes(value)) list.push(value);
    else
      addUnknown(message, tag - DELIMITED + VARINT, copyBytes(varint, 0, putVarint64(varint, 0, value, value >> 31)));
  }
}

export function writeClosed(w: Writer, tag: number, value: number, declared: readonly number[]): void {
  writeInt32(w, tag, value);
  if (!declared.includes(value)) refuse("a number that this closed enum declares", value);
}
