import { create, type DescMessage, type Message, type MessageShape } from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import { structBox, wrapperBox } from "../message/boxes.js";
import type { Codec, TypeSpec } from "../message/codec.js";
import { mapContainer, oneofContainer } from "../message/containers.js";
import { fullClass, type MessageClass } from "../message/full-class.js";
import { miniClass } from "../message/mini-class.js";
import { tableMaker } from "../message/table-make.js";
import { tableReader } from "../message/table-read.js";
import { tableWriter } from "../message/table-write.js";
import { describe } from "../wire/errors.js";
import { type FieldFacts, fieldFacts, placeSpec } from "./field-facts.js";

const codecs = /*@__PURE__*/ new WeakMap<DescMessage, Codec>();

function typeSpec({
  scalar,
  child,
  oneof,
  required,
  key,
  closed,
  box,
  container,
  group,
  asText,
}: FieldFacts): TypeSpec {
  const helpers = {
    box: box && { wrapperBox, structBox }[box],
    container: container && { mapContainer, oneofContainer }[container],
  };
  return [child ? codecFor(child) : scalar, { oneof, required, key, closed, group, asText, ...helpers }];
}

function codecFor(schema: DescMessage): Codec {
  let codec = codecs.get(schema);
  if (!codec) {
    const facts = fieldFacts(schema);
    const table = { typeName: schema.typeName, places: facts.map(placeSpec), listTypes: () => facts.map(typeSpec) };
    const make = tableMaker(create(schema), facts);
    codec = { ...table, make, read: tableReader(table, make), write: tableWriter(table) };
    codecs.set(schema, codec);
  }
  return codec;
}

/**
 * Makes a full class for any Protobuf-ES schema, like protobuf-java's `DynamicMessage`.
 * It follows the same rules as a generated class, and is slower.
 */
export function fromSchema<Schema extends DescMessage>(schema: Schema): MessageClass<MessageShape<Schema>> {
  if (schema?.kind !== "message") throw new TypeError(`expected a Protobuf-ES message schema, got ${describe(schema)}`);
  const type = fullClass<Message>(miniClass(codecFor(schema)), schema as unknown as GenMessage<Message>);
  return type as unknown as MessageClass<MessageShape<Schema>>;
}
