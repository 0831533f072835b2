// From a Protobuf-ES descriptor to the facts that coding needs. The plugin and `fromSchema` both start here.
import { type DescField, type DescMessage, ScalarType } from "@bufbuild/protobuf";
import { FeatureSet_FieldPresence, isWrapperDesc } from "@bufbuild/protobuf/wkt";
import {
  type FieldExtras,
  type FieldPlace,
  type FieldType,
  type Label,
  type PlaceSpec,
  type Scalar,
  snakeCase,
} from "../message/codec.js";

/** The runtime's helpers go by name here, so that the plugin can print them. */
interface NamedExtras extends Omit<FieldExtras, "box" | "container"> {
  readonly name: string;
  readonly box: "wrapperBox" | "structBox" | undefined;
  readonly container: "mapContainer" | "oneofContainer" | undefined;
}

export type FieldFacts = FieldPlace & FieldType<DescMessage> & NamedExtras;

function scalarName(type: ScalarType): Scalar {
  return ScalarType[type].toLowerCase() as Scalar;
}

function typeOf({ message, scalar = ScalarType.INT32 }: DescField): FieldType<DescMessage> {
  return message ? { scalar: undefined, child: message } : { scalar: scalarName(scalar), child: undefined };
}

function labelOf(field: DescField): Label | undefined {
  if (field.fieldKind === "map") return "map";
  if (field.fieldKind === "list") return field.packed ? "packed" : "list";
  return field.oneof || field.message || field.presence === FeatureSet_FieldPresence.IMPLICIT ? undefined : "optional";
}

function boxOf(field: DescField): FieldFacts["box"] {
  if (field.fieldKind === "message" && !field.oneof && isWrapperDesc(field.message)) return "wrapperBox";
  const isStruct = field.message?.typeName === "google.protobuf.Struct";
  return isStruct && field.parent.typeName !== "google.protobuf.Value" ? "structBox" : undefined;
}

function containerOf(field: DescField): FieldFacts["container"] {
  if (field.fieldKind === "map") return "mapContainer";
  return field.oneof?.fields[0] === field ? "oneofContainer" : undefined;
}

/** A message's fields in number order, which is the order of writing. */
export function fieldFacts(message: DescMessage): FieldFacts[] {
  return message.fields
    .map((field) => ({
      no: field.number,
      name: field.name,
      local: field.localName,
      label: labelOf(field),
      ...typeOf(field),
      required: field.presence === FeatureSet_FieldPresence.LEGACY_REQUIRED,
      oneof: field.oneof?.localName,
      key: field.fieldKind === "map" ? scalarName(field.mapKey) : undefined,
      closed: field.enum && !field.enum.open ? field.enum.values.map((value) => value.number) : undefined,
      box: boxOf(field),
      container: containerOf(field),
      group: "delimitedEncoding" in field && field.delimitedEncoding,
      asText: "longAsString" in field && field.longAsString,
    }))
    .sort((a, b) => a.no - b.no);
}

/** Leaves off what it can, because generated code prints this. */
export function placeSpec({ no, local, label, name }: FieldFacts): PlaceSpec {
  if (name !== snakeCase(local)) return [no, local, label, name];
  return label ? [no, local, label] : [no, local];
}
