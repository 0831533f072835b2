// Each message after its length.
import type { Message } from "@bufbuild/protobuf";
import { encodeLengthDelimited } from "../../extensions/delimited.js";
import { frames } from "../../extensions/length-prefix.js";
import type { BatchWriter } from "../../io/batch-writer.js";
import { type Input, iterate } from "../../io/input.js";
import type { MessageClass } from "../../message/full-class.js";
import { bodyDecoder } from "../decode.js";
import type { FormatReadOptions, MessageWriter } from "./contract.js";

export function read(type: MessageClass, input: Input, options: FormatReadOptions): AsyncIterable<Message> {
  return iterate(() => [input, frames(options, bodyDecoder(type, options))], options.signal);
}

export function createWriter(type: MessageClass, out: BatchWriter): MessageWriter {
  return { write: (message) => out.write(encodeLengthDelimited(type, message)) };
}
