import type { Message } from "@bufbuild/protobuf";
import { refuse } from "../wire/errors.js";
import { type DecodeOptions, decode } from "./binary.js";
import type { Decoder } from "./codec.js";

/** A message type that can only be read. Every function that only reads takes one, or a mini or full class. */
export interface DecodeClass<Shape extends Message = Message> {
  /** The full protobuf name, such as `xla.OpMetadata`. */
  readonly typeName: Shape["$typeName"];
  /** Decodes a message that shares no memory with `bytes`. Throws a `DecodeError` for bad bytes. */
  fromBinary(bytes: Uint8Array | ArrayBuffer, options?: DecodeOptions): Shape;
  /** Makes `value instanceof T` true for any message with this `typeName`, whichever class made it. */
  [Symbol.hasInstance](value: unknown): value is Shape;
}

/** The decoder is left out of the public type: it is the library's own. */
type WithDecoder<Shape extends Message> = DecodeClass<Shape> & { readonly $decoder?: Decoder<Shape> };

export function decodeClass<Shape extends Message>(decoder: Decoder<Shape>): DecodeClass<Shape> {
  const { typeName } = decoder;
  const type: WithDecoder<Shape> = {
    typeName,
    fromBinary: (bytes, options) => decode(decoder, bytes, options),
    [Symbol.hasInstance]: (value): value is Shape => (value as Message | undefined)?.$typeName === typeName,
    $decoder: decoder,
  };
  return type;
}

/** The decoder inside a class of any kind. */
export function decoderOf<Shape extends Message>(type: DecodeClass<Shape>): Decoder<Shape> {
  return (type as WithDecoder<Shape> | undefined)?.$decoder ?? refuse("a message class (see fromSchema)", type);
}
