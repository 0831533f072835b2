// One message in protobuf's text format.
import type { DescMessage, Message, MessageShape, Registry } from "@bufbuild/protobuf";
import * as txtpb from "@bufbuild/protobuf/txtpb";
import { checkMessage } from "../message/codec.js";
import { checkSchema } from "../schema/from-schema.js";
import { FILE_START, faultInText } from "../text/place.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";
import { refuse } from "../wire/errors.js";
import { checkTextCost, costOfTextFormat } from "./text-cost.js";
import { findFaultyLine } from "./text-fault.js";
import { STRING_OR_COMMENT } from "./tokens.js";

/** Options for `fromText` and `toText`. */
export interface TextFormatOptions {
  /** The types that an `Any` may hold, and extensions. Without its type, an `Any` is written as bytes. */
  registry?: Registry | undefined;
}

/** C's `printf` writes "-nan", and protoc and Python read it, but Protobuf-ES does not. Nothing else moves. */
function unsignNans(text: string): string {
  if (!/-nan\b/i.test(text)) return text;
  const pattern = new RegExp(`${STRING_OR_COMMENT.source}|\\B-nan\\b`, "gi");
  return text.replace(pattern, (token) => (token.startsWith("-") ? " nan" : token));
}

/** Reads text format. Unlike Protobuf-ES's, its error says on which line the fault lies. */
export function parseText(schema: DescMessage, given: string, registry?: Registry, start = FILE_START): Message {
  const text = unsignNans(given);
  try {
    return txtpb.fromText(schema, text, { registry });
  } catch (error) {
    const reason = (error as Error).message;
    const failsAlike = (trial: string): boolean => {
      try {
        txtpb.fromText(schema, trial, { registry });
        return false;
      } catch (other) {
        return (other as Error).message === reason;
      }
    };
    throw faultInText(text, { ...findFaultyLine(text, failsAlike), reason }, start, { cause: error });
  }
}

/** Reads one message in text format. Throws a `DecodeError` that names the line of a fault. */
export function fromText<Schema extends DescMessage>(
  schema: Schema,
  text: string,
  options?: TextFormatOptions & DecodedSizeOptions,
): MessageShape<Schema> {
  checkSchema(schema);
  if (typeof text !== "string") refuse("a string of text format", text);
  checkTextCost(text, costOfTextFormat, options);
  // A comment would run on past a line that ends in a bare CR.
  return parseText(schema, text.replace(/\r(?!\n)/g, "\n"), options?.registry) as MessageShape<Schema>;
}

/** Writes one message in text format, which has no place for unknown fields. */
export function toText<Schema extends DescMessage>(
  schema: Schema,
  message: MessageShape<Schema>,
  options?: TextFormatOptions,
): string {
  checkMessage(checkSchema(schema), message);
  return txtpb.toText(schema, message, { registry: options?.registry });
}
