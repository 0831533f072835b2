// Descriptors are slow to load, and only text needs them. So import this module when it is needed.
import type { Message } from "@bufbuild/protobuf";
import { withAnyTypes } from "../schema/any-types.js";
import { loadSchemaOf } from "../schema/class-schema.js";
import { fromSchema } from "../schema/from-schema.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";
import { fromText } from "./text-format.js";

/** Reads one message of a type that tfproto ships. */
export async function parseByName<Shape extends Message>(
  typeName: Shape["$typeName"],
  text: string,
  format: "text" | "json",
  { maxDecodedBytes }: DecodedSizeOptions = {},
): Promise<Shape> {
  const schema = await loadSchemaOf({ typeName });
  const message = await withAnyTypes((registry) =>
    format === "json"
      ? fromSchema(schema).fromJsonString(text, { registry, maxDecodedBytes })
      : fromText(schema, text, { registry, maxDecodedBytes }),
  );
  return message as Shape;
}
