// From a Protobuf-ES descriptor to the facts that JSON needs. The plugin and `fromSchema` both start here.
import type { DescEnum, DescField, DescMessage } from "@bufbuild/protobuf";
import type { EnumNames } from "../json/type.js";
import { WRAPPER_NAME } from "./field-facts.js";

/** The forms go by name here, so that the plugin can print them. */
export type FormName = "anyForm" | "durationForm" | "fieldMaskForm" | "soleFieldForm" | "timestampForm" | "valueForm";

const FORM_NAMES: Record<string, FormName | undefined> = {
  "google.protobuf.Any": "anyForm",
  "google.protobuf.Duration": "durationForm",
  "google.protobuf.FieldMask": "fieldMaskForm",
  "google.protobuf.ListValue": "soleFieldForm",
  "google.protobuf.Struct": "soleFieldForm",
  "google.protobuf.Timestamp": "timestampForm",
  "google.protobuf.Value": "valueForm",
};

export function formNameOf({ typeName }: DescMessage): FormName | undefined {
  if (WRAPPER_NAME.test(typeName)) return "soleFieldForm";
  return Object.hasOwn(FORM_NAMES, typeName) ? FORM_NAMES[typeName] : undefined;
}

export function isNullValue({ typeName }: DescEnum): boolean {
  return typeName === "google.protobuf.NullValue";
}

export function enumNamesOf({ values }: DescEnum): EnumNames {
  return values.map(({ name, number, jsonName }) => (jsonName === name ? [name, number] : [name, number, jsonName]));
}

/** Undefined if every field's key is its name in JavaScript. */
export function jsonNamesOf(fields: DescField[]): Record<number, string> | undefined {
  const renamed = fields.filter(({ jsonName, localName }) => jsonName !== localName);
  return renamed.length > 0 ? Object.fromEntries(renamed.map(({ number, jsonName }) => [number, jsonName])) : undefined;
}

export function takesExtensions({ proto }: DescMessage): boolean {
  return proto.extensionRange.length > 0;
}
