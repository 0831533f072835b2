// From a Protobuf-ES descriptor to the facts that coding needs. The plugin and `fromSchema` both start here.
// This folder imports only types from Protobuf-ES, so that a bundle whose JSON can meet an `Any` does not hold it.
import type { DescField, DescMessage } from "@bufbuild/protobuf";
import {
  type FieldExtras,
  type FieldPlace,
  type FieldType,
  type Label,
  type PlaceSpec,
  type Scalar,
  snakeCase,
} from "../codec.js";

/** The runtime's helpers go by name here, so that the plugin can print them. */
interface NamedExtras extends Omit<FieldExtras, "box" | "container"> {
  readonly name: string;
  readonly box: "wrapperBox" | "structBox" | undefined;
  readonly container: "mapContainer" | "oneofContainer" | undefined;
}

export type FieldFacts = FieldPlace & FieldType<DescMessage> & NamedExtras;

/** By their numbers in `descriptor.proto`. */
const SCALAR_NAMES: Record<NonNullable<DescField["scalar"]>, Scalar> = {
  1: "double",
  2: "float",
  3: "int64",
  4: "uint64",
  5: "int32",
  6: "fixed64",
  7: "fixed32",
  8: "bool",
  9: "string",
  12: "bytes",
  13: "uint32",
  15: "sfixed32",
  16: "sfixed64",
  17: "sint32",
  18: "sint64",
};

// Values of `FeatureSet.FieldPresence`.
const IMPLICIT = 2;
const LEGACY_REQUIRED = 3;

export const WRAPPER_NAME = /^google\.protobuf\.(Double|Float|U?Int(32|64)|Bool|String|Bytes)Value$/;

function typeOf({ message, scalar }: DescField): FieldType<DescMessage> {
  if (message) return { scalar: undefined, child: message };
  return { scalar: scalar ? SCALAR_NAMES[scalar] : "int32", child: undefined };
}

function labelOf(field: DescField): Label | undefined {
  if (field.fieldKind === "map") return "map";
  if (field.fieldKind === "list") return field.packed ? "packed" : "list";
  return field.oneof || field.message || field.presence === IMPLICIT ? undefined : "optional";
}

function boxOf(field: DescField): FieldFacts["box"] {
  if (field.fieldKind === "message" && !field.oneof && WRAPPER_NAME.test(field.message.typeName)) return "wrapperBox";
  const isStruct = field.message?.typeName === "google.protobuf.Struct";
  // An extension may have no parent.
  return isStruct && field.parent?.typeName !== "google.protobuf.Value" ? "structBox" : undefined;
}

function containerOf(field: DescField): FieldFacts["container"] {
  if (field.fieldKind === "map") return "mapContainer";
  return field.oneof?.fields[0] === field ? "oneofContainer" : undefined;
}

export function factsOf(field: DescField): FieldFacts {
  return {
    no: field.number,
    name: field.name,
    local: field.localName,
    label: labelOf(field),
    ...typeOf(field),
    required: field.presence === LEGACY_REQUIRED,
    oneof: field.oneof?.localName,
    key: field.fieldKind === "map" ? SCALAR_NAMES[field.mapKey] : undefined,
    closed: field.enum && !field.enum.open ? field.enum.values.map((value) => value.number) : undefined,
    box: boxOf(field),
    container: containerOf(field),
    group: "delimitedEncoding" in field && field.delimitedEncoding,
    asText: "longAsString" in field && field.longAsString,
  };
}

/** A message's fields in number order, which is the order of writing. */
export function fieldFacts({ fields }: Pick<DescMessage, "fields">): FieldFacts[] {
  return fields.map(factsOf).sort((a, b) => a.no - b.no);
}

/** Leaves off what it can, because generated code prints this. */
export function placeSpec({ no, local, label, name }: FieldFacts): PlaceSpec {
  if (name !== snakeCase(local)) return [no, local, label, name];
  return label ? [no, local, label] : [no, local];
}
