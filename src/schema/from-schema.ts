import type { DescMessage, Message, MessageShape } from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import { codecFor } from "../message/described/codec-for.js";
import { fullClass, type MessageClass } from "../message/full-class.js";
import { miniClass } from "../message/mini-class.js";
import { describe } from "../wire/errors.js";

/**
 * Makes a full class for any Protobuf-ES schema, like protobuf-java's `DynamicMessage`.
 * It follows the same rules as a generated class, and is slower.
 */
export function fromSchema<Schema extends DescMessage>(schema: Schema): MessageClass<MessageShape<Schema>> {
  if (schema?.kind !== "message") throw new TypeError(`expected a Protobuf-ES message schema, got ${describe(schema)}`);
  const type = fullClass<Message>(miniClass(codecFor(schema)), schema as unknown as GenMessage<Message>);
  return type as unknown as MessageClass<MessageShape<Schema>>;
}
