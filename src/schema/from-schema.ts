import type { DescMessage, MessageJsonType, MessageShape } from "@bufbuild/protobuf";
import type { Codec } from "../message/codec.js";
import { jsonTypeFor } from "../message/described/json-type-for.js";
import { fullClass, type MessageClass } from "../message/full-class.js";
import { miniClass } from "../message/mini-class.js";
import { refuse } from "../wire/errors.js";

/** The descriptor is left out of the public type: only `fromSchema`'s classes have one. */
interface WithSchema {
  readonly $schema?: DescMessage;
}

export function checkSchema<Schema extends DescMessage>(schema: Schema): Schema {
  if (schema?.kind === "message") return schema;
  const expected = "a message's descriptor, such as OpMetadataSchema from tfproto/schema/xla";
  if ("fromBinary" in Object(schema)) throw new TypeError(`expected ${expected}, got the class ${schema.typeName}`);
  refuse(expected, schema);
}

/**
 * Makes a full class for any Protobuf-ES schema, like protobuf-java's `DynamicMessage`.
 * It follows the same rules as a generated class, and is slower.
 */
export function fromSchema<Schema extends DescMessage>(
  schema: Schema,
): MessageClass<MessageShape<Schema>, MessageJsonType<Schema>> {
  type Shape = MessageShape<Schema>;
  const json = jsonTypeFor(checkSchema(schema));
  const type = fullClass<Shape, MessageJsonType<Schema>>(miniClass(json.codec as unknown as Codec<Shape>), json);
  const withSchema: WithSchema = { $schema: schema };
  return { ...type, ...withSchema };
}

/** The descriptor that a class was made from, if `fromSchema` made it. */
export function ownSchemaOf(type: { readonly typeName: string }): DescMessage | undefined {
  return (type as WithSchema).$schema;
}
