// The steps that generated codecs and `fromSchema` share, beyond reading and writing bytes.

import type { Message } from "@bufbuild/protobuf";
import { refuse } from "../wire/errors.js";
import { append } from "../wire/read-lists.js";
import { readInt32 } from "../wire/read-scalars.js";
import type { Reader } from "../wire/reader.js";
import { DELIMITED, VARINT } from "../wire/tags.js";
import { writeInt32 } from "../wire/write-scalars.js";
import type { Writer } from "../wire/writer.js";
import type { AnyMessage } from "./codec.js";
import { keepUnknown } from "./unknown.js";

/** Makes a message whose unset fields read their defaults from a prototype, as proto2's do. */
export function withDefaults<Shape extends Message>(defaults: object, own: Partial<Shape>): Shape {
  return Object.assign(Object.create(defaults), own);
}

/** Tells a proto2 field that is set from its default. */
export function isSet(message: AnyMessage, local: string): boolean {
  return Object.hasOwn(message, local) && message[local] !== undefined;
}

export function refuseField(w: Writer, tag: number, expected: string, value: unknown): never {
  w.field = tag;
  refuse(expected, value);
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

export function readPackedClosed<Value extends number>(
  r: Reader,
  message: Message,
  tag: number,
  declared: readonly number[],
  list: Value[],
): Value[] {
  const outerEnd = r.narrow(r.length());
  let items = list;
  while (r.pos < r.end) {
    const value = readClosed<Value>(r, message, tag - DELIMITED + VARINT, declared);
    if (value !== undefined) items = append(r, items, value);
  }
  r.leave(outerEnd);
  return items;
}

/** An open enum has no `declared` numbers, and takes any. */
export function checkClosed(value: number, declared: readonly number[] | undefined): number {
  return declared?.includes(value) === false ? refuse("a number that this closed enum declares", value) : value;
}

export function writeClosed(w: Writer, tag: number, value: number, declared: readonly number[]): void {
  writeInt32(w, tag, value);
  checkClosed(value, declared);
}
