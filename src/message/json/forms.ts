// The JSON of the well-known types that hold plain values.
import { refuse } from "../../wire/errors.js";
import { snakeCase } from "../codec.js";
import { fieldReader } from "./read.js";
import { readString } from "./read-scalars.js";
import { isJsonObject } from "./reader.js";
import { type JsonForm, jsonFieldsOf } from "./type.js";
import { fieldWriter } from "./write.js";
import { writeString } from "./write-scalars.js";

/** A wrapper, a `Struct` or a `ListValue` is written as its one field. */
export const soleFieldForm: JsonForm = {
  reader(type) {
    const [field] = jsonFieldsOf(type);
    const read = fieldReader(field);
    return (r, message, json) => {
      if (json !== null || field.label) read(r, message, json);
    };
  },
  writer(type) {
    const [field] = jsonFieldsOf(type);
    const write = fieldWriter(field);
    return (w, message) => write(w, message[field.local]);
  },
};

function kindOf(json: unknown): string {
  if (json === null) return "nullValue";
  if (typeof json === "string") return "stringValue";
  if (typeof json === "boolean") return "boolValue";
  if (Array.isArray(json)) return "listValue";
  return isJsonObject(json) ? "structValue" : "numberValue";
}

/** A `Value` is written as the member of its oneof. */
export const valueForm: JsonForm = {
  takesNull: true,
  reader(type) {
    const readers = Object.fromEntries(jsonFieldsOf(type).map((field) => [field.local, fieldReader(field)]));
    return (r, message, json) => readers[kindOf(json)](r, message, json);
  },
  writer(type) {
    const writers = new Map(jsonFieldsOf(type).map((field) => [field.local, fieldWriter(field)]));
    return (w, { kind }) => {
      const write = writers.get(kind?.case) ?? refuse("a case of the oneof kind", kind?.case);
      // In quotes, it would be read back as a string.
      if (kind.case === "numberValue" && !Number.isFinite(kind.value)) refuse("a finite number", kind.value);
      return write(w, kind.value);
    };
  },
};

function camelCasePath(path: string): string {
  if (typeof path !== "string") refuse("a string", path);
  const camelCase = path.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const readsBack = !/[_,]/.test(camelCase) && snakeCase(camelCase) === path;
  return readsBack ? camelCase : refuse("a path that lowerCamelCase can spell", path);
}

export const fieldMaskForm: JsonForm = {
  reader: () => (r, message, json) => {
    const text = readString(r, json);
    if (text.includes("_")) refuse("paths in lowerCamelCase", text);
    if (text !== "") message.paths = text.split(",").map(snakeCase);
  },
  writer:
    () =>
    (w, { paths }) =>
      Array.isArray(paths) ? writeString(w, paths.map(camelCasePath).join()) : refuse("an array", paths),
};
