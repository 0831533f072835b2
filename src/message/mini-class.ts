import type { Message, MessageInitShape } from "@bufbuild/protobuf";
import type { GenMessage } from "@bufbuild/protobuf/codegenv2";
import { refuse } from "../wire/errors.js";
import { type DecodeOptions, decode, type EncodeOptions, encode } from "./binary.js";
import type { AnyMessage, Codec } from "./codec.js";
import { clone, create } from "./copy.js";
import { equals } from "./equals.js";

/** A message type's binary coding, with no descriptor. Every function that takes a class takes one of these. */
export interface MiniClass<Shape extends Message = Message> {
  /** The full protobuf name, such as `xla.OpMetadata`. */
  readonly typeName: Shape["$typeName"];
  /** Makes a message. Fields that `init` leaves out get their defaults; the values given are kept, not copied. */
  create(init?: MessageInitShape<GenMessage<Shape>>): Shape;
  /** Decodes a message that shares no memory with `bytes`. Throws a `DecodeError` for bad bytes. */
  fromBinary(bytes: Uint8Array | ArrayBuffer, options?: DecodeOptions): Shape;
  /** Encodes a message. Throws an `EncodeError` for a value that its field cannot hold. */
  toBinary(message: Shape, options?: EncodeOptions): Uint8Array<ArrayBuffer>;
  /** Compares by value, unknown fields included. Any NaN equals any other, and 0 differs from −0. */
  equals(a: Shape, b: Shape): boolean;
  /** Makes a deep copy that shares no memory with the original. */
  clone(message: Shape): Shape;
}

export function miniClass<Shape extends Message>(codec: Codec<Shape>): MiniClass<Shape> {
  const type: MiniClass<AnyMessage> & { $codec: Codec } = {
    typeName: codec.typeName,
    create: (init) => create(codec, init as AnyMessage),
    fromBinary: (bytes, options) => decode(codec, bytes, options),
    toBinary: (message, options) => encode(codec, message, options),
    equals: (a, b) => equals(codec, a, b),
    clone: (message) => clone(codec, message),
    // Left out of the public type: it is the library's own.
    $codec: codec,
  };
  return type as unknown as MiniClass<Shape>;
}

export function codecOf<Shape extends Message>(type: MiniClass<Shape>): Codec<Shape> {
  const codec = (type as { $codec?: Codec<Shape> } | undefined)?.$codec;
  return codec ?? refuse("a message class (see fromSchema)", type);
}
