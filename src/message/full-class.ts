import type { JsonValue, Message } from "@bufbuild/protobuf";
import { refuse } from "../wire/errors.js";
import { fromJson, fromJsonString } from "./json/parse.js";
import { toJsonString } from "./json/print.js";
import type { JsonReadOptions } from "./json/reader.js";
import type { JsonType } from "./json/type.js";
import { type JsonWriteOptions, JsonWriter, type JsonWriteStringOptions } from "./json/writer.js";
import type { MiniClass } from "./mini-class.js";

/** The options under which JSON keeps the keys and the enum names of its TypeScript type. */
type TypedJsonOptions = JsonWriteOptions & { enumAsInteger?: false; useProtoFieldName?: false };

/** A message type with binary and ProtoJSON. `Json` is the type of its JSON. */
export interface MessageClass<Shape extends Message = Message, Json = JsonValue> extends MiniClass<Shape> {
  /** Reads parsed ProtoJSON. Throws a `DecodeError` that names the field of a fault. */
  fromJson(json: Json | JsonValue, options?: JsonReadOptions): Shape;
  /**
   * Converts to ProtoJSON, which has no place for unknown fields. An `Any` needs `options.registry`.
   * Throws an `EncodeError` for a value that its field cannot hold.
   */
  toJson(message: Shape, options?: TypedJsonOptions): Json;
  toJson(message: Shape, options?: JsonWriteOptions): JsonValue;
  /** Like `fromJson`, for text. It keeps every digit of an unquoted 64-bit integer. */
  fromJsonString(json: string, options?: JsonReadOptions): Shape;
  /** Like `toJson`, as text. */
  toJsonString(message: Shape, options?: JsonWriteStringOptions): string;
}

/** The JSON table is left out of the public type: it is the library's own. */
interface WithJson {
  readonly $json?: JsonType;
}

export function fullClass<Shape extends Message, Json>(
  mini: MiniClass<Shape>,
  $json: JsonType,
): MessageClass<Shape, Json> {
  const type: MessageClass<Shape, Json> & WithJson = {
    ...mini,
    fromJson: (json, options) => fromJson($json, json, options) as Shape,
    toJson: (message: Shape, options?: JsonWriteOptions) =>
      JSON.parse(toJsonString($json, message, new JsonWriter(options))),
    fromJsonString: (json, options) => fromJsonString($json, json, options) as Shape,
    toJsonString: (message, options) => toJsonString($json, message, new JsonWriter(options), options?.prettySpaces),
    $json,
  };
  return type;
}

/** The JSON table inside a full class. */
export function jsonTypeOf(type: { readonly typeName: string }): JsonType {
  return (type as WithJson | undefined)?.$json ?? refuse("a full message class (a mini class has no JSON)", type);
}
