// Reads a scalar or an enum from parsed JSON.
import { fromLooseBase64 } from "../../text/bytes.js";
import { BYTES_COST } from "../../wire/decoded-size.js";
import { checkFloat, checkInt32, checkUint32, checkWellFormed } from "../../wire/write-scalars.js";
import type { Scalar } from "../codec.js";
import { checkClosed } from "../field-steps.js";
import { isUnsigned } from "../scalars.js";
import { SpelledNumber } from "./numbers.js";
import { type JsonReader, refuseJson } from "./reader.js";
import { type EnumNames, type JsonField, NULL_NAMES, type ValueReader } from "./type.js";

/** Any number may be in quotes. */
function readNumber(json: unknown): number {
  let value = json;
  if (json instanceof SpelledNumber) value = Number(json.text);
  else if (typeof json === "string" && json !== "" && json.trim() === json) value = Number(json);
  return Number.isFinite(value) ? (value as number) : refuseJson("a number", json);
}

function readDouble(_: JsonReader, json: unknown): number {
  if (typeof json === "number" && Number.isFinite(json)) return json;
  return json === "NaN" || json === "Infinity" || json === "-Infinity" ? Number(json) : readNumber(json);
}

/** Rounded to 32 bits, so that the message equals the one that was written, and the one that binary gives. */
function readFloat(r: JsonReader, json: unknown): number {
  return Math.fround(checkFloat(readDouble(r, json)));
}

function readInt32(_: JsonReader, json: unknown): number {
  return checkInt32(typeof json === "number" ? json : readNumber(json)) | 0;
}

function readUint32(_: JsonReader, json: unknown): number {
  return checkUint32(typeof json === "number" ? json : readNumber(json)) >>> 0;
}

function exactInteger(json: unknown): bigint | undefined {
  if (typeof json !== "string") {
    if (json instanceof SpelledNumber) return json.toBigInt();
    return typeof json === "bigint" || Number.isSafeInteger(json) ? BigInt(json as number) : undefined;
  }
  try {
    const value = BigInt(json);
    // `BigInt` takes blank text for 0.
    return value === 0n && json.trim() === "" ? undefined : value;
  } catch {
    return undefined;
  }
}

function refuseInteger(expected: string, json: unknown): never {
  const isRounded = Number.isInteger(json) && !Number.isSafeInteger(json);
  refuseJson(isRounded ? `${expected} in quotes, since a number this large may have been rounded` : expected, json);
}

function readInt64(_: JsonReader, json: unknown): bigint {
  const value = exactInteger(json);
  return value !== undefined && BigInt.asIntN(64, value) === value ? value : refuseInteger("an int64", json);
}

function readUint64(_: JsonReader, json: unknown): bigint {
  const value = exactInteger(json);
  return value !== undefined && BigInt.asUintN(64, value) === value ? value : refuseInteger("a uint64", json);
}

function readBool(_: JsonReader, json: unknown): boolean {
  return typeof json === "boolean" ? json : refuseJson("true or false", json);
}

export function readString(_: JsonReader, json: unknown): string {
  if (typeof json !== "string") refuseJson("a string", json);
  checkWellFormed(json);
  return json;
}

function readBytes(r: JsonReader, json: unknown): Uint8Array {
  r.charge(BYTES_COST);
  try {
    return fromLooseBase64(readString(r, json));
  } catch {
    refuseJson("bytes in base64", json);
  }
}

export function scalarReader(scalar: Scalar): ValueReader {
  if (scalar.endsWith("32")) return isUnsigned(scalar) ? readUint32 : readInt32;
  if (scalar.endsWith("64")) return isUnsigned(scalar) ? readUint64 : readInt64;
  const others = { double: readDouble, float: readFloat, bool: readBool, string: readString, bytes: readBytes };
  return others[scalar as keyof typeof others];
}

export function enumReader(names: EnumNames, closed: readonly number[] | undefined): ValueReader {
  const numbers = new Map<unknown, number>(names.map(([name, no, jsonName = name]) => [jsonName, no]));
  for (const [name, no] of names) numbers.set(name, no);
  if (names === NULL_NAMES) numbers.set(null, 0);
  return (r, json) => {
    const named = numbers.get(json);
    if (named !== undefined) return named;
    if (typeof json !== "string") return checkClosed(readInt32(r, json), closed);
    return r.options.ignoreUnknownFields ? undefined : refuseJson(`an enum value, such as ${names[0][0]}`, json);
  };
}

export function takesNull({ childType, enumNames }: JsonField): boolean {
  return enumNames === NULL_NAMES || childType?.form?.takesNull === true;
}

/** For an item of a list, or a value in a map. */
export function checkNull(field: JsonField): null {
  return takesNull(field) ? null : refuseJson("a value", null);
}
