import type { Message } from "@bufbuild/protobuf";
import type { ByteInput } from "../io/byte-input.js";
import type { ChunkBuffer } from "../io/chunk-buffer.js";
import { allBytes, type Framing, maxBytesOf } from "../io/framing.js";
import { iterate, openInput, type SourceOptions, sharedInputs } from "../io/input.js";
import type { ByteSource } from "../io/source.js";
import { type DecodeOptions, decode } from "../message/binary.js";
import { type DecodeClass, decoderOf } from "../message/decode-class.js";
import { DecodeError, refuse } from "../wire/errors.js";
import { messageFrames } from "./length-prefix.js";

/** Options for reading messages from a source. */
export interface ReadOptions extends DecodeOptions, SourceOptions {}

/** Reads a source to its end as one message, as Java's `parseFrom(InputStream)` does. */
export async function parseFrom<Shape extends Message>(
  type: DecodeClass<Shape>,
  source: ByteSource,
  options?: ReadOptions,
): Promise<Shape> {
  const decoder = decoderOf(type);
  const whole = allBytes(maxBytesOf(options));
  const last = (buffer: ChunkBuffer): Shape => {
    const start = buffer.offset;
    try {
      return decode(decoder, whole.last(buffer), options);
    } catch (error) {
      // A header may have been read from the same input.
      throw error instanceof DecodeError
        ? new DecodeError(error.code, start + error.offset, error.detail, error)
        : error;
    }
  };
  return (await openInput(source).read({ next: whole.next, last }, options?.signal)).value as Shape;
}

export function readFrame<Item>(
  framing: Framing<Item>,
  input: ByteInput,
  options: SourceOptions | undefined,
): Promise<IteratorResult<Item, undefined>> {
  const shared =
    sharedInputs.get(input) ?? refuse("new ByteInput(source), which keeps the bytes after the frame", input);
  return shared.read(framing, options?.signal);
}

/** Reads one frame, as Java's `parseDelimitedFrom` does. Gives null if the input ends before the frame starts. */
export async function parseDelimitedFrom<Shape extends Message>(
  type: DecodeClass<Shape>,
  input: ByteInput,
  options?: ReadOptions,
): Promise<Shape | null> {
  return (await readFrame(messageFrames(decoderOf(type), options), input, options)).value ?? null;
}

/**
 * Yields the messages of a length-delimited stream. Every whole frame before a fault comes before the error.
 * An error or an early `break` releases the source.
 */
export function readDelimitedStream<Shape extends Message>(
  type: DecodeClass<Shape>,
  source: ByteSource,
  options?: ReadOptions,
): AsyncIterableIterator<Shape> {
  return iterate(() => {
    const framing = messageFrames(decoderOf(type), options);
    return [openInput(source), framing];
  }, options?.signal);
}
