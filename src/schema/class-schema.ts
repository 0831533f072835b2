import type { DescMessage } from "@bufbuild/protobuf";
import { refuse } from "../wire/errors.js";
import { ownSchemaOf } from "./from-schema.js";

/** The descriptor of a class: the one that `fromSchema` was given, or the shipped one, which is loaded for it. */
export async function loadSchemaOf(type: { readonly typeName: string }): Promise<DescMessage> {
  const schema = ownSchemaOf(type) ?? (await (await import("./shipped-types.js")).loadShippedSchema(type.typeName));
  return schema ?? refuse("a class that tfproto ships, or that fromSchema made", type.typeName);
}
