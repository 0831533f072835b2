// Reads ProtoJSON text without losing digits. `JSON.parse` rounds an unquoted integer above 2^53, however it is spelled.
import {
  type DescExtension,
  type DescField,
  type DescMessage,
  fromJson,
  fromJsonString,
  type JsonReadOptions,
  type JsonValue,
  type Message,
  type Registry,
  ScalarType,
} from "@bufbuild/protobuf";
import { isWrapperDesc } from "@bufbuild/protobuf/wkt";
import { parse, splitNumber } from "lossless-json";
import { describe } from "../wire/errors.js";

/** A number with an exponent, or as many digits as the smallest integer that can be rounded. */
const SUSPECT_NUMBER = /(?:^|[:,[])\s*(-?(?:[\d.]{16,}|[\d.]+(?=[eE]))(?:[eE][+-]?\d+)?)/g;
const MAX_64_BIT_DIGITS = 20;
const ANY = "google.protobuf.Any";

/** Whether a number would be read as an integer that may not be the one that is written. */
function mayMislead(text: string): boolean {
  const value = Number(text);
  return Number.isInteger(value) && !(Number.isSafeInteger(value) && /^-?\d+$/.test(text));
}

function hasMisleadingNumber(json: string): boolean {
  for (const [, number] of json.matchAll(SUSPECT_NUMBER)) if (mayMislead(number)) return true;
  return false;
}

/** Keeps the spelling of a number until its field is known. */
class Spelled {
  constructor(readonly text: string) {}
}

function parseNumber(text: string): number | Spelled {
  return mayMislead(text) ? new Spelled(text) : Number(text);
}

/** An integer in plain digits. Any other number stays as it is spelled, which a 64-bit field refuses. */
function plainDigits(text: string): string {
  const { sign, digits, exponent } = splitNumber(text);
  const length = exponent + 1;
  return length >= digits.length && length <= MAX_64_BIT_DIGITS ? sign + digits.padEnd(length, "0") : text;
}

function is64Bit(field: DescField | DescExtension | undefined): boolean {
  const scalar = field?.message && isWrapperDesc(field.message) ? field.message.fields[0].scalar : field?.scalar;
  return scalar !== undefined && ScalarType[scalar].endsWith("64");
}

function mapEntries(json: object, convert: (key: string, value: unknown) => JsonValue): JsonValue {
  return Object.fromEntries(Object.entries(json).map(([key, value]) => [key, convert(key, value)]));
}

/** Turns each spelled number into decimal text where a 64-bit field holds it, and into a number elsewhere. */
function settle(
  json: unknown,
  field: DescField | DescExtension | undefined,
  schema: DescMessage | undefined,
  registry?: Registry,
): JsonValue {
  if (json instanceof Spelled) return is64Bit(field ?? schema?.fields[0]) ? plainDigits(json.text) : Number(json.text);
  if (typeof json !== "object" || json === null) return json as JsonValue;
  if (Array.isArray(json)) return json.map((item) => settle(item, field, schema, registry));
  const typeUrl = schema?.typeName === ANY && (json as Record<string, unknown>)["@type"];
  const actual = typeof typeUrl === "string" ? registry?.getMessage(typeUrl.replace(/.*\//, "")) : schema;
  // An `Any` inside an `Any` is not spread out, but stands under "value".
  const holdsAny = typeof typeUrl === "string" && actual?.typeName === ANY;
  return mapEntries(json, (key, value) => {
    if (holdsAny) return settle(value, undefined, actual, registry);
    const inner =
      actual?.fields.find(({ name, jsonName }) => key === jsonName || key === name) ??
      registry?.getExtension(key.slice(1, -1));
    const settleValue = (item: unknown): JsonValue => settle(item, inner, inner?.message, registry);
    const isMap = inner?.fieldKind === "map" && typeof value === "object" && value !== null && !Array.isArray(value);
    return isMap ? mapEntries(value, (_, item) => settleValue(item)) : settleValue(value);
  });
}

/** Like `JSON.parse`, but a number in a 64-bit field that it could round comes as decimal text. */
export function parseExactly(schema: DescMessage, json: string, registry?: Registry): JsonValue {
  return settle(parse(json, null, parseNumber), undefined, schema, registry);
}

export function parseJson(schema: DescMessage, text: string, options?: Partial<JsonReadOptions>): Message {
  if (typeof text !== "string") throw new TypeError(`expected JSON text, got ${describe(text)}`);
  // A file read with Node's "utf8" keeps its byte order mark.
  const json = text.replace(/^\uFEFF/, "");
  if (!hasMisleadingNumber(json)) return fromJsonString(schema, json, options);
  return fromJson(schema, parseExactly(schema, json, options?.registry), options);
}
