import {
  fromJson,
  type JsonReadOptions,
  type JsonValue,
  type JsonWriteOptions,
  type JsonWriteStringOptions,
  type Message,
  toJson,
  toJsonString,
} from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import { checkMessage } from "./codec.js";
import { parseJson } from "./json.js";
import type { MiniClass } from "./mini-class.js";

/** A message type with its descriptor and ProtoJSON, both Protobuf-ES's own. */
export interface MessageClass<Shape extends Message = Message> extends MiniClass<Shape> {
  /** The descriptor, for text format, reflection and other Protobuf-ES functions. */
  readonly schema: GenMessage<Shape>;
  /** Reads parsed ProtoJSON. */
  fromJson(json: JsonValue, options?: Partial<JsonReadOptions>): Shape;
  /** Converts to ProtoJSON, which has no place for unknown fields. An `Any` needs `options.registry`. */
  toJson(message: Shape, options?: Partial<JsonWriteOptions>): JsonValue;
  /** Reads ProtoJSON text, keeping every digit of an unquoted 64-bit integer. */
  fromJsonString(json: string, options?: Partial<JsonReadOptions>): Shape;
  /** Converts to ProtoJSON text, which has no place for unknown fields. An `Any` needs `options.registry`. */
  toJsonString(message: Shape, options?: Partial<JsonWriteStringOptions>): string;
}

export function fullClass<Shape extends Message>(
  mini: MiniClass<Shape>,
  schema: GenMessage<Shape>,
): MessageClass<Shape> {
  const desc = schema as GenMessage<Message>;
  return {
    ...mini,
    schema,
    fromJson: (json, options) => fromJson(desc, json, options) as Shape,
    toJson: (message, options) => toJson(desc, checkMessage(mini, message), options),
    fromJsonString: (json, options) => parseJson(desc, json, options) as Shape,
    toJsonString: (message, options) => toJsonString(desc, checkMessage(mini, message), options),
  };
}
