import { create, type DescMessage, type Message, type MessageShape } from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import { structBox, wrapperBox } from "../message/boxes.js";
import { type AnyMessage, type Codec, type FieldSpec, lacksPresence } from "../message/codec.js";
import { mapContainer, oneofContainer } from "../message/containers.js";
import { fieldFacts, fieldNames } from "../message/field-facts.js";
import { fullClass, type MessageClass } from "../message/full-class.js";
import { miniClass } from "../message/mini-class.js";
import { tableReader } from "../message/table-read.js";
import { tableWriter } from "../message/table-write.js";
import { describe } from "../wire/errors.js";

const codecs = /*@__PURE__*/ new WeakMap<DescMessage, Codec>();

function listFields(schema: DescMessage): FieldSpec[] {
  return fieldFacts(schema).map(({ no, name: _, local, child, scalar, label, box, container, ...extras }) => [
    no,
    local,
    child ? codecFor(child) : scalar,
    label,
    {
      ...extras,
      box: box && { wrapperBox, structBox }[box],
      container: container && { mapContainer, oneofContainer }[container],
    },
  ]);
}

/** Protobuf-ES puts one array in every empty bytes field, and a caller who transferred it would detach them all. */
function messageMaker(schema: DescMessage): Codec["make"] {
  const bytesFields = fieldFacts(schema).filter((field) => field.scalar === "bytes" && lacksPresence(field));
  return () => {
    const message: AnyMessage = create(schema);
    for (const { local } of bytesFields) message[local] = new Uint8Array();
    return message;
  };
}

function codecFor(schema: DescMessage): Codec {
  let codec = codecs.get(schema);
  if (!codec) {
    const table = { typeName: schema.typeName, listFields: () => listFields(schema) };
    const make = messageMaker(schema);
    const names = fieldNames(schema);
    codec = { ...table, make, read: tableReader(table, make, names), write: tableWriter(table, names) };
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
