import type { Message } from "@bufbuild/protobuf";
import { writeBatched } from "../io/batch-writer.js";
import type { ByteSink } from "../io/sink.js";
import { deflaterFor } from "../io/zlib/deflate.js";
import type { Compression } from "../io/zlib/inflate.js";
import type { MessageClass } from "../message/full-class.js";
import { refuse } from "../wire/errors.js";
import { checkFullClass, type FormatWriteOptions } from "./formats/contract.js";
import { checkFormat, FORMATS, type MessageFormat } from "./formats/registry.js";

/** Options for `writeMessageFile`. */
export interface WriteMessageFileOptions extends FormatWriteOptions {
  format: MessageFormat;
  /** Default: `none`. Only a TFRecord file can have `zlib`, since no other could be told from its first bytes. */
  compression?: Compression | undefined;
  /** Stops the writing before the next message: it rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/**
 * Writes messages as one file, and leaves the sink open and unlocked. If a message or the producer fails, the messages
 * before it are written first. The `binary` format takes exactly one message.
 */
export async function writeMessageFile<Shape extends Message>(
  type: MessageClass<Shape>,
  messages: Iterable<NoInfer<Shape>> | AsyncIterable<NoInfer<Shape>>,
  sink: ByteSink,
  options: WriteMessageFileOptions,
): Promise<void> {
  const anyType = checkFullClass(type);
  const format = checkFormat(options?.format);
  const { compression, signal } = options;
  if (compression === "zlib" && format !== "tfrecord") {
    throw new TypeError(`zlib is only for TFRecord files; compress ${format} with gzip`);
  }
  if (!(Symbol.iterator in Object(messages) || Symbol.asyncIterator in Object(messages))) {
    refuse("an iterable of messages", messages);
  }
  await writeBatched(
    sink,
    async (out) => {
      signal?.throwIfAborted();
      const writer = await (await FORMATS[format].load()).createWriter(anyType, out, options);
      for await (const message of messages) {
        signal?.throwIfAborted();
        const waiting = writer.write(message);
        if (waiting) await waiting;
      }
      await writer.end?.();
    },
    deflaterFor(compression),
  );
}
