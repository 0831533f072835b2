// What every format of a file of messages provides.
import type { DescMessage, Message, Registry } from "@bufbuild/protobuf";
import type { Input, SourceOptions } from "../io/input.js";
import type { WarningOptions } from "../io/warning.js";
import type { MessageClass } from "../message/full-class.js";
import { refuse } from "../wire/errors.js";

/** What both reading and writing take. */
export interface ConvertOptions extends WarningOptions {
  /** Your own types, for an `Any` or an extension in JSON or text. The types that tfproto ships load by themselves. */
  registry?: Registry | undefined;
}

export interface FormatReadOptions extends ConvertOptions, SourceOptions {
  /** Reads a TFRecord file past its damage, and gives each skipped range to `onWarning`. Default: false. */
  recover?: boolean | undefined;
}

/** A part of a file. One file's pieces are all text, or all bytes. */
export type Piece = string | Uint8Array;

/** Makes the content of one file, a message at a time. */
export interface Encoder {
  encode(message: Message): Piece | Promise<Piece>;
  /** What follows the last message. */
  end?(): Piece;
}

export interface Format {
  /** The messages of an input that is already inflated. */
  read(type: MessageClass, input: Input, options: FormatReadOptions): AsyncIterable<Message>;
  createEncoder(type: MessageClass, options: ConvertOptions): Encoder;
}

export function schemaOf(type: { readonly schema: DescMessage }): DescMessage {
  return type?.schema ?? refuse("a full message class (a mini class has no descriptor)", type);
}
