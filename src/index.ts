/**
 * Merging, length-delimited framing and streams, for classes of every kind.
 * @module tfproto
 */
export {
  type DecodedFrame,
  DelimitedDecoder,
  decodeDelimited,
  decodeLengthDelimited,
  encodeLengthDelimited,
  encodeLengthDelimitedInto,
} from "./extensions/delimited.js";
export { encodeInto } from "./extensions/encode-into.js";
export { encodedLength } from "./extensions/encoded-length.js";
export { type EnumObject, enumKey, enumOrDefault } from "./extensions/enums.js";
export { hashCode } from "./extensions/hash-code.js";
export type { FrameOptions } from "./extensions/length-prefix.js";
export {
  clear,
  cloneFrom,
  merge,
  mergeDelimitedFrom,
  mergeFromBinary,
  mergeLengthDelimited,
} from "./extensions/merge.js";
export { parseDelimitedFrom, parseFrom, type ReadOptions, readDelimitedStream } from "./extensions/read-streams.js";
export { DelimitedDecoderStream, DelimitedEncoderStream } from "./extensions/transform-streams.js";
export { writeDelimitedStream, writeDelimitedTo, writeTo } from "./extensions/write-streams.js";
export { ByteInput } from "./io/byte-input.js";
export type { Files } from "./io/files.js";
export type { SizeOptions } from "./io/framing.js";
export type { SourceOptions } from "./io/input.js";
export type { ByteSink, NodeWritable, WebWritable } from "./io/sink.js";
export type { ByteSource, NamedSource, ReadySource, Sliceable } from "./io/source.js";
export type { Warning, WarningOptions } from "./io/warning.js";
export type { DecodeOptions, EncodeOptions } from "./message/binary.js";
export type { MessageInit } from "./message/create.js";
export type { DecodeClass } from "./message/decode-class.js";
export type { MessageClass } from "./message/full-class.js";
export type { JsonReadOptions } from "./message/json/reader.js";
export type { JsonWriteOptions, JsonWriteStringOptions } from "./message/json/writer.js";
export type { MiniClass } from "./message/mini-class.js";
export {
  DecodeError,
  type DecodeErrorCode,
  EncodeError,
  type EncodeErrorCode,
  type ErrorLocation,
} from "./wire/errors.js";
