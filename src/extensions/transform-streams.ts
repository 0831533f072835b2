// Length-delimited framing for `pipeThrough`.
import type { Message } from "@bufbuild/protobuf";
import { ChunkBuffer } from "../io/chunk-buffer.js";
import type { Framing } from "../io/framing.js";
import { asChunk } from "../io/source.js";
import type { EncodeOptions } from "../message/binary.js";
import { type DecodeClass, decoderOf } from "../message/decode-class.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { copyBytes } from "../wire/bytes.js";
import { encodeLengthDelimited } from "./delimited.js";
import { type FrameOptions, messageFrames } from "./length-prefix.js";

/** Cuts an item only when one is asked for. A stream that fails drops its queue, so no item may wait in one. */
function itemStream<Item>(bytes: ReadableStream<Uint8Array>, framing: Framing<Item>): ReadableStream<Item> {
  const chunks = bytes.getReader();
  const buffer = new ChunkBuffer();

  async function nextItem(): Promise<Item | undefined> {
    for (;;) {
      const item = framing.next(buffer);
      if (item !== undefined) return item;
      const chunk = await chunks.read();
      if (chunk.done) return framing.last(buffer);
      buffer.feed(chunk.value);
    }
  }

  return new ReadableStream<Item>(
    {
      async pull(controller) {
        try {
          const item = await nextItem();
          if (item === undefined) controller.close();
          else controller.enqueue(item);
        } catch (error) {
          controller.error(error);
          await chunks.cancel(error);
        }
      },
      cancel: (reason) => chunks.cancel(reason),
    },
    { highWaterMark: 0 },
  );
}

/**
 * Turns a stream of bytes into a stream of messages. Every whole frame before a fault comes before the error.
 * A fault, or cancelling the messages, cancels the bytes with the same reason.
 *
 * @example
 * const traces = response.body.pipeThrough(new DelimitedDecoderStream(GraphExecutionTrace));
 */
export class DelimitedDecoderStream<Shape extends Message> {
  /** Gives the messages. */
  readonly readable: ReadableStream<Shape>;
  /** Takes chunks of any size. A chunk may be reused once its `write` has resolved. */
  readonly writable: WritableStream<Uint8Array | ArrayBuffer>;

  constructor(type: DecodeClass<Shape>, options?: FrameOptions) {
    const framing = messageFrames(decoderOf(type), options);
    const bytes = new TransformStream<Uint8Array | ArrayBuffer, Uint8Array>({
      // A write resolves before its frames are decoded.
      transform: (chunk, controller) => controller.enqueue(copyBytes(asChunk(chunk))),
    });
    this.readable = itemStream(bytes.readable, framing);
    this.writable = bytes.writable;
  }
}

/**
 * Turns a stream of messages into a stream of bytes, a frame to a chunk. The frames before a refused message
 * come before the error.
 *
 * @example
 * await traces.pipeThrough(new DelimitedEncoderStream(GraphExecutionTrace)).pipeTo(sink);
 */
export class DelimitedEncoderStream<Shape extends Message> {
  /** Gives the frames. */
  readonly readable: ReadableStream<Uint8Array<ArrayBuffer>>;
  /** Takes the messages. A message may be changed once its `write` has resolved. */
  readonly writable: WritableStream<Shape>;

  constructor(type: MiniClass<Shape>, options?: EncodeOptions) {
    // A class that cannot write is refused now, and not at the first message.
    codecOf(type);
    const frames = new TransformStream<Shape, Uint8Array<ArrayBuffer>>({
      transform: (message, controller) => controller.enqueue(encodeLengthDelimited(type, message, options)),
    });
    this.readable = frames.readable;
    this.writable = frames.writable;
  }
}
