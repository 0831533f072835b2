import type { Message } from "@bufbuild/protobuf";
import { type EncodeOptions, encode } from "./binary.js";
import { clone } from "./clone.js";
import type { AnyMessage, Codec, Decoder } from "./codec.js";
import { create, type MessageInit } from "./create.js";
import { type DecodeClass, decodeClass, decoderOf } from "./decode-class.js";
import { equals } from "./equals.js";

/** A message type's binary coding, with no descriptor. It reads and writes, and has no JSON. */
export interface MiniClass<Shape extends Message = Message> extends DecodeClass<Shape> {
  /**
   * Makes a message. Fields that `init` leaves out get their defaults; the values given are kept, not copied.
   * Throws a `TypeError` for a field's schema name (`op_name`), or a oneof's member outside `{ case, value }`.
   */
  create(init?: MessageInit<Shape>): Shape;
  /** Encodes a message. Throws an `EncodeError` for a value that its field cannot hold. */
  toBinary(message: Shape, options?: EncodeOptions): Uint8Array<ArrayBuffer>;
  /** Compares by value, unknown fields included. Any NaN equals any other, and 0 differs from −0. */
  equals(a: Shape, b: Shape): boolean;
  /** Makes a deep copy that shares no memory with the original. */
  clone(message: Shape): Shape;
}

export function miniClass<Shape extends Message>(codec: Codec<Shape>): MiniClass<Shape> {
  return {
    ...decodeClass(codec),
    create: (init) => create(codec, init as AnyMessage) as Shape,
    toBinary: (message, options) => encode(codec, message, options),
    equals: (a, b) => equals(codec, a, b),
    clone: (message) => clone(codec, message) as Shape,
  };
}

function isCodec<Shape extends Message>(decoder: Decoder<Shape>): decoder is Codec<Shape> {
  return "write" in decoder;
}

/** The codec inside a mini or full class. */
export function codecOf<Shape extends Message>(type: MiniClass<Shape>): Codec<Shape> {
  const decoder = decoderOf(type);
  if (isCodec(decoder)) return decoder;
  throw new TypeError(
    `this ${decoder.typeName} class can only decode: import it from tfproto/mini, not tfproto/decode`,
  );
}
