// What every format of a file of messages provides.
import type { Message, Registry } from "@bufbuild/protobuf";
import type { BatchWriter } from "../../io/batch-writer.js";
import type { Input, SourceOptions } from "../../io/input.js";
import type { WarningOptions } from "../../io/warning.js";
import { jsonTypeOf, type MessageClass } from "../../message/full-class.js";
import type { DecodedSizeOptions } from "../../wire/decoded-size.js";

/** What both reading and writing take. */
export interface ConvertOptions extends WarningOptions, DecodedSizeOptions {
  /** Your own types, for an `Any` or an extension in JSON or text. The types that tfproto ships load by themselves. */
  registry?: Registry | undefined;
}

export interface FormatReadOptions extends ConvertOptions, SourceOptions {
  /** Reads a TFRecord file past its damage, and gives each skipped range to `onWarning`. Default: false. */
  recover?: boolean | undefined;
}

export interface FormatWriteOptions extends ConvertOptions {
  /** How many spaces to indent each level of JSON by. Default: 0, which writes each message on one line. */
  indent?: number | undefined;
}

/** Adds messages to one file. Each call returns a promise only when there is something to wait for. */
export interface MessageWriter {
  write(message: Message): Promise<void> | undefined;
  /** Called after the last message, unless something failed. */
  end?(): Promise<void> | undefined;
}

/** What a module in `formats/` exports. */
export interface Format {
  /** The messages of an input that is already inflated. */
  read(type: MessageClass, input: Input, options: FormatReadOptions): AsyncIterable<Message>;
  createWriter(
    type: MessageClass,
    out: BatchWriter,
    options: FormatWriteOptions,
  ): MessageWriter | Promise<MessageWriter>;
}

/** A second message, for a format that holds one. */
export class TooManyMessages extends RangeError {}

export function checkFullClass<Shape extends Message>(type: MessageClass<Shape>): MessageClass {
  jsonTypeOf(type);
  return type as unknown as MessageClass;
}
