// Makes the JSON value of a scalar or an enum, and refuses what binary refuses.
import type { JsonValue } from "@bufbuild/protobuf";
import { toBase64 } from "../../text/bytes.js";
import { shortestFloat } from "../../text/float.js";
import { isBytes } from "../../wire/bytes.js";
import { EncodeError, refuse } from "../../wire/errors.js";
import {
  checkDouble,
  checkFloat,
  checkInt32,
  checkInt64,
  checkUint32,
  checkUint64,
  checkWellFormed,
} from "../../wire/write-scalars.js";
import type { Scalar, Value } from "../codec.js";
import { checkClosed } from "../field-steps.js";
import { isUnsigned } from "../scalars.js";
import { type EnumNames, NULL_NAMES } from "./type.js";
import { BYTE_COST, CHARACTER_COST, type JsonWriter } from "./writer.js";

export type ValueWriter = (w: JsonWriter, value: Value) => JsonValue;

export function tooLongForString(cause: unknown): EncodeError {
  return new EncodeError("the JSON is longer than a JavaScript string can be", { code: "too-large", cause });
}

function writeDouble(w: JsonWriter, value: number): JsonValue {
  if (!Number.isFinite(value)) return String(checkDouble(value));
  if (!Object.is(value, -0)) return value;
  w.hasNegativeZero = true;
  return w.negativeZero;
}

function writeFloat(w: JsonWriter, value: number): JsonValue {
  return writeDouble(w, shortestFloat(checkFloat(value)));
}

function writeBool(_: JsonWriter, value: boolean): boolean {
  return typeof value === "boolean" ? value : refuse("a boolean", value);
}

export function writeString(w: JsonWriter, value: string): string {
  if (typeof value !== "string") refuse("a string", value);
  checkWellFormed(value);
  w.charge(value.length * CHARACTER_COST);
  return value;
}

function writeBytes(w: JsonWriter, value: Uint8Array): string {
  if (!isBytes(value)) refuse("a Uint8Array", value);
  w.charge(value.length * BYTE_COST);
  try {
    return toBase64(value);
  } catch (cause) {
    throw tooLongForString(cause);
  }
}

const writeInt32: ValueWriter = (_, value) => checkInt32(value);
const writeUint32: ValueWriter = (_, value) => checkUint32(value);
const writeInt64: ValueWriter = (_, value) => checkInt64(value).toString();
const writeUint64: ValueWriter = (_, value) => checkUint64(value).toString();

export function scalarWriter(scalar: Scalar): ValueWriter {
  if (scalar.endsWith("32")) return isUnsigned(scalar) ? writeUint32 : writeInt32;
  if (scalar.endsWith("64")) return isUnsigned(scalar) ? writeUint64 : writeInt64;
  const others = { double: writeDouble, float: writeFloat, bool: writeBool, string: writeString, bytes: writeBytes };
  return others[scalar as keyof typeof others];
}

export function enumWriter(names: EnumNames, closed: readonly number[] | undefined): ValueWriter {
  const byNumber = new Map(names.map(([name, no, jsonName = name]) => [no, jsonName]));
  return (w, value) => {
    checkClosed(checkInt32(value), closed);
    if (names === NULL_NAMES) return null;
    return w.enumAsInteger ? value : (byNumber.get(value) ?? value);
  };
}
