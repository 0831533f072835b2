// Writes the JSON of a scalar or an enum, and refuses what binary refuses.
import { toBase64 } from "../../text/bytes.js";
import { shortestFloat } from "../../text/float.js";
import { isBytes } from "../../wire/bytes.js";
import { refuse } from "../../wire/errors.js";
import {
  checkDouble,
  checkFloat,
  checkInt32,
  checkInt64,
  checkUint32,
  checkUint64,
  checkWellFormed,
} from "../../wire/write-scalars.js";
import type { Scalar } from "../codec.js";
import { checkClosed } from "../field-steps.js";
import { isUnsigned } from "../scalars.js";
import { type EnumNames, NULL_NAMES, type ValueWriter, type Written } from "./type.js";
import { BYTE_COST, CHARACTER_COST, type JsonWriter } from "./writer.js";

function writeDouble(_: JsonWriter, value: number): Written {
  if (!Number.isFinite(value)) return `"${checkDouble(value)}"`;
  // With no point, Python would read the integer 0.
  return Object.is(value, -0) ? "-0.0" : value;
}

function writeFloat(w: JsonWriter, value: number): Written {
  return writeDouble(w, shortestFloat(checkFloat(value)));
}

function writeBool(_: JsonWriter, value: boolean): string {
  return typeof value === "boolean" ? `${value}` : refuse("a boolean", value);
}

/** Text with no control character, quote, backslash or surrogate needs only its quotes. */
const PLAIN_TEXT = /^[ !#-[\]-\ud7ff]*$/;

export function writeString(w: JsonWriter, value: string): string {
  if (typeof value !== "string") refuse("a string", value);
  w.charge(value.length * CHARACTER_COST);
  if (PLAIN_TEXT.test(value)) return `"${value}"`;
  checkWellFormed(value);
  return JSON.stringify(value);
}

function writeBytes(w: JsonWriter, value: Uint8Array): string {
  if (!isBytes(value)) refuse("a Uint8Array", value);
  w.charge(value.length * BYTE_COST);
  return `"${toBase64(value)}"`;
}

const writeInt32: ValueWriter = (_, value) => checkInt32(value);
const writeUint32: ValueWriter = (_, value) => checkUint32(value);
const writeInt64: ValueWriter = (_, value) => `"${checkInt64(value)}"`;
const writeUint64: ValueWriter = (_, value) => `"${checkUint64(value)}"`;

export function scalarWriter(scalar: Scalar): ValueWriter {
  if (scalar.endsWith("32")) return isUnsigned(scalar) ? writeUint32 : writeInt32;
  if (scalar.endsWith("64")) return isUnsigned(scalar) ? writeUint64 : writeInt64;
  const others = { double: writeDouble, float: writeFloat, bool: writeBool, string: writeString, bytes: writeBytes };
  return others[scalar as keyof typeof others];
}

export function enumWriter(names: EnumNames, closed: readonly number[] | undefined): ValueWriter {
  const byNumber = new Map(names.map(([name, no, jsonName = name]) => [no, JSON.stringify(jsonName)]));
  return (w, value) => {
    checkClosed(checkInt32(value), closed);
    if (names === NULL_NAMES) return "null";
    return (!w.enumAsInteger && byNumber.get(value)) || value;
  };
}
