import type { Message } from "@bufbuild/protobuf";
import type { Input } from "../io/input.js";
import type { ByteSource } from "../io/source.js";
import { warn } from "../io/warning.js";
import { openMaybeGzipped, peek } from "../io/zlib/inflate.js";
import type { MessageClass } from "../message/full-class.js";
import { DecodeError, locate, NO_OFFSET } from "../wire/errors.js";
import { possibleFormats } from "./detect.js";
import { checkFullClass, type FormatReadOptions } from "./formats/contract.js";
import { checkFormat, FORMATS, type MessageFormat } from "./formats/registry.js";
import { type OpenedFile, openAnything } from "./open.js";

/** Options for `readMessageFile`. */
export interface ReadMessageFileOptions extends FormatReadOptions {
  /** By default it is told from the content and the name. */
  format?: MessageFormat | undefined;
}

/** An inflated file, and its format if the options settle that. */
export interface MessageFile extends Pick<OpenedFile, "ahead" | "input"> {
  readonly format: MessageFormat | undefined;
}

/** The content allows several formats, or none. */
export class FormatInDoubt extends DecodeError {
  /** The detail without its advice, for a caller whose option has another name. */
  readonly reason: string;

  constructor(reason: string, file: string | undefined) {
    super("malformed", NO_OFFSET, `${reason}; give the format option`, { file });
    this.reason = reason;
  }
}

export async function openMessageFile(source: ByteSource, options: ReadMessageFileOptions): Promise<MessageFile> {
  const { recover, signal } = options;
  const format = options.format === undefined ? undefined : checkFormat(options.format);
  if (format && format !== "tfrecord") {
    if (recover) throw new TypeError(`recover is only for TFRecord files, and the format is ${format}`);
    // Waiting for a record's header would hold up a slow pipe.
    const input = await openMaybeGzipped(source, signal);
    return { ahead: input, input, format };
  }
  if (!recover) {
    const { ahead, input } = await openAnything(source, signal);
    return { ahead, input, format };
  }
  const { ahead } = await openAnything(source, signal, ({ detail, file, offset }) => {
    warn(options, { code: "skipped-bytes", message: `${detail}; nothing after that can be read`, file, offset });
  });
  return { ahead, input: ahead, format: "tfrecord" };
}

/** Undefined for an empty file whose name says nothing. Throws `FormatInDoubt`. */
export async function formatOf<Shape extends Message>(
  type: MessageClass<Shape>,
  { ahead, input, format }: MessageFile,
  options: FormatReadOptions,
): Promise<MessageFormat | undefined> {
  if (format) return format;
  const formats = await possibleFormats(checkFullClass(type), ahead, options);
  if (formats.length === 1) return formats[0];
  // This raises the damage of a compressed stream, if that is why there are no bytes.
  if ((await peek(input, 1, options.signal)).length === 0) return undefined;
  const clue = formats.length > 0 ? `it could be ${formats.join(" or ")}` : `none reads as ${type.typeName}`;
  throw new FormatInDoubt(`cannot tell the format (${clue})`, input.file);
}

/** The messages of an inflated input. The caller closes it. */
export async function readAs<Shape extends Message>(
  type: MessageClass<Shape>,
  input: Input,
  format: MessageFormat | undefined,
  options: FormatReadOptions,
): Promise<AsyncIterable<Shape> | Shape[]> {
  // A failed export leaves an empty file, which is also a valid message with no field set.
  if (!(format && FORMATS[format].isStream) && (await peek(input, 1, options.signal)).length === 0) {
    warn(options, { code: "empty-file", message: "the file is empty", file: input.file });
  }
  if (!format) return [];
  return (await FORMATS[format].load()).read(checkFullClass(type), input, options) as AsyncIterable<Shape>;
}

/**
 * Yields the messages of a file in any format, compressed or not. Every message before a fault comes before the
 * `DecodeError`. With no `format`, a file that could be in several formats is refused.
 */
export async function* readMessageFile<Shape extends Message>(
  type: MessageClass<Shape>,
  source: ByteSource,
  options: ReadMessageFileOptions = {},
): AsyncIterableIterator<Shape> {
  checkFullClass(type);
  const file = await openMessageFile(source, options);
  try {
    const format = await formatOf(type, file, options);
    yield* await readAs(type, file.input, format, options);
  } catch (error) {
    throw error instanceof FormatInDoubt ? error : locate(error, { file: file.input.file });
  } finally {
    await file.input.close();
  }
}
