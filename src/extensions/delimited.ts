// Length-delimited framing on bytes in memory.
import type { Message } from "@bufbuild/protobuf";
import { ChunkBuffer } from "../io/chunk-buffer.js";
import type { Framing } from "../io/framing.js";
import { PushDecoder } from "../io/push-decoder.js";
import { asChunk } from "../io/source.js";
import { type EncodeOptions, encodeFrame } from "../message/binary.js";
import { type DecodeClass, decoderOf } from "../message/decode-class.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { asBytes } from "../wire/bytes.js";
import { copyInto } from "./encode-into.js";
import { type FrameOptions, messageFrames, truncatedFrame } from "./length-prefix.js";

/** A message from the front of some bytes. */
export interface DecodedFrame<Shape extends Message> {
  message: Shape;
  /** The size of the frame, its prefix included. */
  bytesRead: number;
}

function bufferOf(bytes: Uint8Array | ArrayBuffer): ChunkBuffer {
  const buffer = new ChunkBuffer();
  buffer.feed(asBytes(bytes));
  return buffer;
}

export function decodeFrame<Shape extends Message>(
  framing: Framing<Shape>,
  bytes: Uint8Array | ArrayBuffer,
): DecodedFrame<Shape> {
  const buffer = bufferOf(bytes);
  const message = framing.next(buffer);
  if (message === undefined) throw truncatedFrame(buffer);
  return { message, bytesRead: buffer.offset };
}

/** Decodes the first frame in `bytes`, as prost's `decode_length_delimited` does. No bytes at all is `truncated`. */
export function decodeLengthDelimited<Shape extends Message>(
  type: DecodeClass<Shape>,
  bytes: Uint8Array | ArrayBuffer,
  options?: FrameOptions,
): DecodedFrame<Shape> {
  return decodeFrame(messageFrames(decoderOf(type), options), bytes);
}

/**
 * Yields the message of every frame in `bytes`, decoding each only when it is asked for.
 * Every whole frame before a fault comes before the error.
 *
 * @example
 * const traces = [...decodeDelimited(GraphExecutionTrace, bytes)];
 */
export function* decodeDelimited<Shape extends Message>(
  type: DecodeClass<Shape>,
  bytes: Uint8Array | ArrayBuffer,
  options?: FrameOptions,
): IterableIterator<Shape> {
  const framing = messageFrames(decoderOf(type), options);
  const buffer = bufferOf(bytes);
  for (let message = framing.next(buffer); message; message = framing.next(buffer)) yield message;
  framing.last(buffer);
}

/** Encodes one frame: the message's size as a varint, then the message. */
export function encodeLengthDelimited<Shape extends Message>(
  type: MiniClass<Shape>,
  message: NoInfer<Shape>,
  options?: EncodeOptions,
): Uint8Array<ArrayBuffer> {
  const { bytes, pos } = encodeFrame(codecOf(type), message, options);
  return bytes.slice(0, pos);
}

/** Encodes one frame at the start of `buffer`, and returns its size. If it does not fit, `buffer` is untouched. */
export function encodeLengthDelimitedInto<Shape extends Message>(
  type: MiniClass<Shape>,
  message: NoInfer<Shape>,
  buffer: Uint8Array,
  options?: EncodeOptions,
): number {
  const { bytes, pos } = encodeFrame(codecOf(type), message, options);
  return copyInto(buffer, bytes.subarray(0, pos));
}

/** Decodes frames from chunks that the caller pushes, such as a socket's. After an error, every call throws it. */
export class DelimitedDecoder<Shape extends Message> {
  readonly #decoder: PushDecoder<Shape>;

  constructor(type: DecodeClass<Shape>, onMessage: (message: Shape) => void, options?: FrameOptions) {
    this.#decoder = new PushDecoder(new ChunkBuffer(), messageFrames(decoderOf(type), options), onMessage);
  }

  /** Calls `onMessage` for each frame that `chunk` completes. The caller may then reuse `chunk`. */
  push(chunk: Uint8Array | ArrayBuffer): void {
    this.#decoder.push(asChunk(chunk));
  }

  /** Marks the end of the input. Throws `truncated` if that is inside a frame. */
  end(): void {
    this.#decoder.end();
  }
}
