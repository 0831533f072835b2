// JSON that follows a descriptor: for `fromSchema`, and for what a registry gives to an `Any` or an extension.
import type { DescField, DescMessage } from "@bufbuild/protobuf";
import type { Codec } from "../codec.js";
import { makeAnyForm } from "../json/any-form.js";
import { makeExtensions } from "../json/extensions.js";
import { fieldMaskForm, soleFieldForm, valueForm } from "../json/forms.js";
import { jsonMaps } from "../json/maps.js";
import { durationForm, timestampForm } from "../json/time-forms.js";
import { type EnumNames, type JsonExtensions, type JsonForm, type JsonType, NULL_NAMES } from "../json/type.js";
import { codecFor, codecOfFields } from "./codec-for.js";
import { enumNamesOf, formNameOf, isNullValue, jsonNamesOf, takesExtensions } from "./json-facts.js";

const types = /*@__PURE__*/ new WeakMap<DescMessage, JsonType>();

export const anyForm: JsonForm = /*@__PURE__*/ makeAnyForm(jsonTypeFor);

export const registeredExtensions: JsonExtensions = /*@__PURE__*/ makeExtensions((field) =>
  typeOfFields(codecOfFields("", [field]), [field]),
);

function fieldType(field: DescField): JsonType | EnumNames | undefined {
  if (field.enum) return isNullValue(field.enum) ? NULL_NAMES : enumNamesOf(field.enum);
  return field.message && jsonTypeFor(field.message);
}

function typeOfFields(codec: Codec, fields: DescField[]): JsonType {
  const listTypes = (): Record<number, JsonType | EnumNames | undefined> =>
    Object.fromEntries(fields.map((field) => [field.number, fieldType(field)]));
  return { codec, listTypes, jsonNames: jsonNamesOf(fields), maps: jsonMaps };
}

export function jsonTypeFor(schema: DescMessage): JsonType {
  let type = types.get(schema);
  if (!type) {
    const formName = formNameOf(schema);
    const form =
      formName && { anyForm, durationForm, fieldMaskForm, soleFieldForm, timestampForm, valueForm }[formName];
    const extensions = takesExtensions(schema) ? registeredExtensions : undefined;
    type = { ...typeOfFields(codecFor(schema), schema.fields), form, extensions };
    types.set(schema, type);
  }
  return type;
}
