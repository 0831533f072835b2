// The well-known types that Protobuf-ES stores in a field as plain values.
import type { JsonObject, JsonValue, Message } from "@bufbuild/protobuf";
import type { Struct, Value } from "@bufbuild/protobuf/wkt";
import { refuse } from "../wire/errors.js";
import { type AnyMessage, type Box, fieldsOf, isRecord, setEntry } from "./codec.js";
import { equalEntries } from "./containers.js";
import { equalValues } from "./equals.js";

/** `DoubleValue`, `BoolValue` and the rest. */
export const wrapperBox: Box = {
  wrap: (plain, empty) => Object.assign(empty, { value: plain }),
  unwrap: (boxed) => (boxed as AnyMessage).value,
  equal: ({ child }, a, b) => child !== undefined && equalValues(fieldsOf(child)[0], a, b),
};

function mapValues<From, To>(object: Record<string, From>, convert: (value: From) => To): Record<string, To> {
  const converted: Record<string, To> = {};
  for (const key of Object.keys(object)) setEntry(converted, key, convert(object[key]));
  return converted;
}

function toStruct(json: JsonObject): Struct {
  if (!isRecord(json)) refuse("a JSON object", json);
  return { $typeName: "google.protobuf.Struct", fields: mapValues(json, toValue) };
}

function toKind(json: JsonValue): Value["kind"] {
  if (json === null) return { case: "nullValue", value: 0 };
  if (typeof json === "number") return { case: "numberValue", value: json };
  if (typeof json === "string") return { case: "stringValue", value: json };
  if (typeof json === "boolean") return { case: "boolValue", value: json };
  if (!Array.isArray(json)) return { case: "structValue", value: toStruct(json) };
  return { case: "listValue", value: { $typeName: "google.protobuf.ListValue", values: json.map(toValue) } };
}

function toValue(json: JsonValue): Value {
  return { $typeName: "google.protobuf.Value", kind: toKind(json) };
}

function fromValue({ kind }: Value): JsonValue {
  if (kind.case === "structValue") return mapValues(kind.value.fields, fromValue);
  if (kind.case === "listValue") return kind.value.values.map(fromValue);
  return kind.case === "nullValue" || kind.case === undefined ? null : kind.value;
}

function equalJson(a: JsonValue, b: JsonValue): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return Object.is(a, b);
  return Array.isArray(a) === Array.isArray(b) && equalEntries(a, b, equalJson);
}

/** A `Struct`, held as a JSON object. */
export const structBox: Box = {
  wrap: (plain, empty) => Object.assign(empty, toStruct(plain as JsonObject)),
  unwrap: <Plain>(boxed: Message) => mapValues((boxed as Struct).fields, fromValue) as Plain,
  equal: (_, a, b) => equalJson(a, b),
};

/** The message to read into: the field's present value, or an empty one. */
export function boxOrEmpty<Boxed extends Message>(box: Box, plain: unknown, empty: Boxed): Boxed {
  return plain === undefined ? empty : box.wrap(plain, empty);
}
