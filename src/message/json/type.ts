// What JSON needs to know of a message type, beyond the table of fields in its codec.
import { type AnyMessage, type Codec, type Field, fieldsOf, nameOf, type Value } from "../codec.js";
import type { JsonReader } from "./reader.js";
import type { JsonWriter } from "./writer.js";

/** An enum's values, in the order of their declaration. */
export type EnumNames = readonly (readonly [name: string, no: number, jsonName?: string])[];

/** `google.protobuf.NullValue`, whose one value is written as null. */
export const NULL_NAMES: EnumNames = [["NULL_VALUE", 0]];

/** Gives undefined for a value that `ignoreUnknownFields` skips. */
export type ValueReader = (r: JsonReader, json: unknown) => unknown;

/** JSON text, or a number that JavaScript prints as its own JSON. */
export type Written = string | number;

export type ValueWriter = (w: JsonWriter, value: Value) => Written;

/** Fills an empty message. */
export type MessageReader = (r: JsonReader, message: AnyMessage, json: unknown) => void;

export type MessageWriter = (w: JsonWriter, message: AnyMessage) => Written;

/** The JSON of a well-known type, which is not an object with a key for each field. */
export interface JsonForm {
  /** Whether null is one of its values, and does not mean that a field is unset. */
  readonly takesNull?: boolean;
  reader(type: JsonType): MessageReader;
  writer(type: JsonType): MessageWriter;
}

/** Converts a map, given the way to convert one of its values. */
export interface JsonMaps {
  reader(field: JsonField, readValue: ValueReader): MessageReader;
  writer(field: JsonField, writeValue: ValueWriter): ValueWriter;
}

/** Converts the extensions that a registry knows, which a message holds among its unknown fields. */
export interface JsonExtensions {
  /** Returns false if the key names no extension of this message. */
  read(r: JsonReader, message: AnyMessage, key: string, json: unknown): boolean;
  /** Returns the text of an object that has only the extensions. */
  write(w: JsonWriter, message: AnyMessage): string;
}

/** Whatever this names is in a bundle only if a field leads to it. */
export interface JsonType {
  readonly codec: Codec;
  /** The types of the message and enum fields, by number. A function, because types refer to each other in cycles. */
  listTypes?(): Record<number, JsonType | EnumNames | undefined>;
  /** By field number, the keys that are not the field's name in JavaScript. */
  readonly jsonNames?: Record<number, string> | undefined;
  /** Needed if any field is a map. */
  readonly maps?: JsonMaps | undefined;
  readonly form?: JsonForm | undefined;
  readonly extensions?: JsonExtensions | undefined;
  /** Filled in on first use. */
  cost?: number;
  read?: MessageReader;
  write?: MessageWriter;
}

export type JsonField = Field & {
  /** The name in the schema. */
  readonly name: string;
  readonly jsonName: string;
  readonly childType: JsonType | undefined;
  readonly enumNames: EnumNames | undefined;
  readonly maps: JsonMaps | undefined;
};

export function jsonFieldsOf({ codec, listTypes, jsonNames, maps }: JsonType): JsonField[] {
  const types = listTypes?.() ?? {};
  return fieldsOf(codec).map((field, i) => ({
    ...field,
    name: nameOf(codec.places[i]),
    jsonName: jsonNames?.[field.no] ?? field.local,
    childType: field.child && (types[field.no] as JsonType),
    enumNames: field.scalar && (types[field.no] as EnumNames | undefined),
    maps: field.key && maps,
  }));
}
