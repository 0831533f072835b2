// Text format has no way to end a message, so comments mark what it cannot say. Any other reader skips them.
import type { Message } from "@bufbuild/protobuf";
import type { BatchWriter } from "../../io/batch-writer.js";
import type { Input } from "../../io/input.js";
import type { MessageClass } from "../../message/full-class.js";
import { withAnyTypes } from "../../schema/any-types.js";
import { loadSchemaOf } from "../../schema/class-schema.js";
import { maxDecodedBytesOf } from "../../wire/decoded-size.js";
import { printText } from "../print-text.js";
import { type Notation, Printer } from "../printing.js";
import { costOfTextFormat } from "../text-cost.js";
import { parseText } from "../text-format.js";
import { CARRIAGE_RETURN, type FindEnd, isBlank, LINE_FEED, readParts } from "../text-parts.js";
import type { ConvertOptions, FormatReadOptions, MessageWriter } from "./contract.js";

/** The line between two messages, either of which may be empty. */
const SEPARATOR = "# tfproto: next message";
/** All of a file that holds none. An empty file is one message with no field set. */
const NO_MESSAGES = "# tfproto: no messages";

/** A message's part ends after the separator that follows it, and before that line's break. */
function startMessage(): FindEnd {
  /** How much of the separator this line has matched, or -1 if it is another line. */
  let matched = 0;
  return (bytes, start, end) => {
    for (let at = start; at < end; at++) {
      const byte = bytes[at];
      if (byte === LINE_FEED || byte === CARRIAGE_RETURN) {
        if (matched === SEPARATOR.length) return at;
        matched = 0;
      } else if (matched >= 0) {
        if (byte === SEPARATOR.charCodeAt(matched)) matched++;
        else if (!isBlank(byte) || (matched > 0 && matched < SEPARATOR.length)) matched = -1;
      }
    }
    return -1;
  };
}

function endsWithSeparator(text: string): boolean {
  return text.slice(text.lastIndexOf("\n") + 1).trim() === SEPARATOR;
}

export async function* read(type: MessageClass, input: Input, options: FormatReadOptions): AsyncGenerator<Message> {
  const schema = await loadSchemaOf(type);
  let isMessageDue = true;
  for await (const part of readParts(input, { startPart: startMessage, costOf: costOfTextFormat }, options)) {
    const { text } = part;
    if (text.trim() === NO_MESSAGES) return;
    yield await withAnyTypes((registry) => parseText(schema, text, registry, part), options.registry);
    isMessageDue = endsWithSeparator(text);
  }
  if (isMessageDue) yield type.create();
}

export async function createWriter(
  type: MessageClass,
  out: BatchWriter,
  options: ConvertOptions,
): Promise<MessageWriter> {
  const schema = await loadSchemaOf(type);
  const maxDecodedBytes = maxDecodedBytesOf(options);
  let prefix = "";
  const notation: Notation = {
    name: "text",
    print: (message, registry) => printText(schema, message, { registry, prefix, maxDecodedBytes }),
  };
  const printer = new Printer(type, notation, out, options);
  return {
    async write(message) {
      await printer.write(message);
      prefix = `${SEPARATOR}\n`;
    },
    end: () => (prefix === "" ? out.write(`${NO_MESSAGES}\n`) : undefined),
  };
}
