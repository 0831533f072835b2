// Writers respect back-pressure, keep overlapping calls whole and in order, and leave the sink open and unlocked.
import type { Message } from "@bufbuild/protobuf";
import { type BatchWriter, writeBatched } from "../io/batch-writer.js";
import { type ByteSink, withSink } from "../io/sink.js";
import { type EncodeOptions, encode, writeFrame } from "../message/binary.js";
import type { Codec } from "../message/codec.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { describe } from "../wire/errors.js";
import { encodeLengthDelimited } from "./delimited.js";

/** Writes a message with no framing, as Java's `writeTo(OutputStream)` does. It is encoded before the call returns. */
export async function writeTo<Shape extends Message>(
  type: MiniClass<Shape>,
  message: NoInfer<Shape>,
  sink: ByteSink,
  options?: EncodeOptions,
): Promise<void> {
  const bytes = encode(codecOf(type), message, options);
  await withSink(sink, (open) => open.write(bytes));
}

/** Writes one frame, as Java's `writeDelimitedTo` does. It is encoded before the call returns. */
export async function writeDelimitedTo<Shape extends Message>(
  type: MiniClass<Shape>,
  message: NoInfer<Shape>,
  sink: ByteSink,
  options?: EncodeOptions,
): Promise<void> {
  const bytes = encodeLengthDelimited(type, message, options);
  await withSink(sink, (open) => open.write(bytes));
}

function addFrame(
  codec: Codec,
  out: BatchWriter,
  message: Message,
  options: EncodeOptions | undefined,
): Promise<void> | undefined {
  const { batch } = out;
  const before = batch.pos;
  try {
    writeFrame(codec, batch, message, options);
  } catch (error) {
    // The frames before a refused one are still written.
    batch.pos = before;
    throw error;
  }
  return out.added();
}

/** Writes each message as a frame. If a message or the producer fails, the frames before it are written first. */
export async function writeDelimitedStream<Shape extends Message>(
  type: MiniClass<Shape>,
  messages: Iterable<NoInfer<Shape>> | AsyncIterable<NoInfer<Shape>>,
  sink: ByteSink,
  options?: EncodeOptions,
): Promise<void> {
  const codec = codecOf(type);
  if (typeof messages !== "object" || !messages || !(Symbol.iterator in messages || Symbol.asyncIterator in messages)) {
    throw new TypeError(`expected an iterable of messages, got ${describe(messages)}`);
  }
  await writeBatched(sink, async (out) => {
    if (Symbol.asyncIterator in messages) {
      for await (const message of messages) {
        const backPressure = addFrame(codec, out, message, options);
        if (backPressure) await backPressure;
      }
    } else {
      for (const message of messages) {
        const backPressure = addFrame(codec, out, message, options);
        if (backPressure) await backPressure;
      }
    }
  });
}
