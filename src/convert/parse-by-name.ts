// Only text needs descriptors, which are slow to load. So import this module when it is needed.
import type { DescMessage, Message } from "@bufbuild/protobuf";
import { withAnyTypes } from "../schema/any-types.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";
import { parseJsonDocument } from "./json-document.js";
import { checkTextCost, costOfText, costOfTextFormat } from "./text-cost.js";
import { parseText } from "./text-format.js";

/** Reads one message of a type that tfproto ships. */
export async function parseByName<Shape extends Message>(
  typeName: Shape["$typeName"],
  text: string,
  format: "text" | "json",
  options: DecodedSizeOptions | undefined,
): Promise<Shape> {
  checkTextCost(text, format === "json" ? costOfText : costOfTextFormat, options);
  const { loadShippedSchema } = await import("../schema/shipped-types.js");
  const schema = (await loadShippedSchema(typeName)) as DescMessage;
  const parse = format === "json" ? parseJsonDocument : parseText;
  return (await withAnyTypes((registry) => parse(schema, text, registry))) as Shape;
}
