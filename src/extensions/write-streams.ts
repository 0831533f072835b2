// Writers respect back-pressure, keep overlapping calls whole and in order, and leave the sink open and unlocked.
import type { Message } from "@bufbuild/protobuf";
import { BATCH_BYTES, type ByteSink, type OpenSink, withSink } from "../io/sink.js";
import { type EncodeOptions, encode, writeFrame } from "../message/binary.js";
import type { Codec } from "../message/codec.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { describe } from "../wire/errors.js";
import { Writer } from "../wire/writer.js";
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

async function writeFrames(
  codec: Codec,
  messages: Iterable<Message> | AsyncIterable<Message>,
  sink: OpenSink,
  options: EncodeOptions | undefined,
): Promise<void> {
  const w = new Writer();
  let written: Promise<void> = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = (): Promise<void> => {
    clearTimeout(timer);
    timer = undefined;
    const chunk = w.bytes.slice(0, w.pos);
    w.pos = 0;
    if (chunk.length > 0) written = written.then(() => sink.write(chunk));
    return written;
  };

  const append = (message: Message): void => {
    const before = w.pos;
    try {
      writeFrame(codec, w, message, options);
    } catch (error) {
      // The frames before a refused one are still flushed.
      w.pos = before;
      throw error;
    }
  };

  let isFlushing = false;
  const flushWhileIdle = (): void => {
    isFlushing = true;
    // The loop meets any failure when it next awaits `written`.
    flush().catch(() => {});
  };

  try {
    if (Symbol.asyncIterator in messages) {
      for await (const message of messages) {
        append(message);
        if (isFlushing || w.pos >= BATCH_BYTES) await flush();
        // A producer that pauses must not leave frames waiting for a full batch.
        else timer ??= setTimeout(flushWhileIdle);
        isFlushing = false;
      }
    } else {
      for (const message of messages) {
        append(message);
        if (w.pos >= BATCH_BYTES) await flush();
      }
    }
  } finally {
    await flush();
  }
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
  await withSink(sink, (open) => writeFrames(codec, messages, open, options));
}
