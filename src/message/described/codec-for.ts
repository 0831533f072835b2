// A codec that follows a descriptor, where generated code has none.
import type { DescField, DescMessage } from "@bufbuild/protobuf";
import { structBox, wrapperBox } from "../boxes.js";
import type { Codec, TypeSpec } from "../codec.js";
import { mapContainer, oneofContainer } from "../containers.js";
import { tableReader } from "../table-read.js";
import { tableWriter } from "../table-write.js";
import { type FieldFacts, fieldFacts, placeSpec } from "./field-facts.js";
import { hasDefaults, messageMaker } from "./message-maker.js";

const codecs = /*@__PURE__*/ new WeakMap<DescMessage, Codec>();

function typeSpec(field: FieldFacts): TypeSpec {
  const { scalar, child, oneof, required, key, closed, group, asText } = field;
  const box = field.box && { wrapperBox, structBox }[field.box];
  const container = field.container && { mapContainer, oneofContainer }[field.container];
  return [child ? codecFor(child) : scalar, { oneof, required, key, closed, group, asText, box, container }];
}

/** The codec of a message with just these fields, such as one that holds an extension's value. */
export function codecOfFields(typeName: string, fields: DescField[], withDefaults = false): Codec {
  const facts = fieldFacts({ fields });
  const table = { typeName, places: facts.map(placeSpec), listTypes: () => facts.map(typeSpec) };
  const make = messageMaker(typeName, fields, withDefaults);
  return { ...table, make, read: tableReader(table, make), write: tableWriter(table) };
}

export function codecFor(schema: DescMessage): Codec {
  const codec = codecs.get(schema) ?? codecOfFields(schema.typeName, schema.fields, hasDefaults(schema));
  codecs.set(schema, codec);
  return codec;
}
