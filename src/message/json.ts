// Reads ProtoJSON text without losing digits. `JSON.parse` rounds an unquoted integer above 2^53.
import {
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
import { parse } from "lossless-json";
import { describe } from "../wire/errors.js";

/** The smallest integer that a number can round has 16 digits. */
const LONG_NUMBER = /(^|[:,[])\s*-?\d{16}/;

function parseNumber(text: string): number | bigint {
  return /^-?\d{16,}$/.test(text) ? BigInt(text) : Number(text);
}

function is64Bit(field: DescField | undefined): boolean {
  const scalar = field?.message && isWrapperDesc(field.message) ? field.message.fields[0].scalar : field?.scalar;
  return scalar !== undefined && ScalarType[scalar].endsWith("64");
}

function mapEntries(json: object, convert: (key: string, value: unknown) => JsonValue): JsonValue {
  return Object.fromEntries(Object.entries(json).map(([key, value]) => [key, convert(key, value)]));
}

/** Turns each bigint into decimal text where a 64-bit field holds it, and into a number elsewhere. */
function settle(
  json: unknown,
  field: DescField | undefined,
  schema: DescMessage | undefined,
  registry?: Registry,
): JsonValue {
  if (typeof json === "bigint") return is64Bit(field ?? schema?.fields[0]) ? `${json}` : Number(json);
  if (typeof json !== "object" || json === null) return json as JsonValue;
  if (Array.isArray(json)) return json.map((item) => settle(item, field, schema, registry));
  const typeUrl = schema?.typeName === "google.protobuf.Any" && (json as Record<string, unknown>)["@type"];
  const actual = typeof typeUrl === "string" ? registry?.getMessage(typeUrl.replace(/.*\//, "")) : schema;
  return mapEntries(json, (key, value) => {
    const inner = actual?.fields.find(({ name, jsonName }) => key === jsonName || key === name);
    const settleValue = (item: unknown): JsonValue => settle(item, inner, inner?.message, registry);
    const isMap = inner?.fieldKind === "map" && typeof value === "object" && value !== null && !Array.isArray(value);
    return isMap ? mapEntries(value, (_, item) => settleValue(item)) : settleValue(value);
  });
}

export function parseJson(schema: DescMessage, text: string, options?: Partial<JsonReadOptions>): Message {
  if (typeof text !== "string") throw new TypeError(`expected JSON text, got ${describe(text)}`);
  // A file read with Node's "utf8" keeps its byte order mark.
  const json = text.replace(/^\uFEFF/, "");
  if (!LONG_NUMBER.test(json)) return fromJsonString(schema, json, options);
  return fromJson(schema, settle(parse(json, null, parseNumber), undefined, schema, options?.registry), options);
}
