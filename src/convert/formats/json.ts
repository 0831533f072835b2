// ProtoJSON values one after another, however they are indented. They are written one a line, unless indented.
import type { Message } from "@bufbuild/protobuf";
import type { BatchWriter } from "../../io/batch-writer.js";
import type { Input } from "../../io/input.js";
import { jsonTypeOf, type MessageClass } from "../../message/full-class.js";
import { fromJsonString } from "../../message/json/parse.js";
import { toJsonString } from "../../message/json/print.js";
import { JsonWriter } from "../../message/json/writer.js";
import { withAnyTypes } from "../../schema/any-types.js";
import { faultInText } from "../../text/place.js";
import { maxDecodedBytesOf } from "../../wire/decoded-size.js";
import { type Notation, Printer } from "../printing.js";
import { CARRIAGE_RETURN, type FindEnd, isBlank, LINE_FEED, readParts } from "../text-parts.js";
import type { FormatReadOptions, FormatWriteOptions, MessageWriter } from "./contract.js";

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

/**
 * An object or an array ends at its closing bracket, and any other value with its line. A broken one ends as soon as
 * it cannot go on, so that a cut line does not swallow the rest of the file.
 */
export function startValue(): FindEnd {
  let depth = 0;
  let isInString = false;
  let isEscaped = false;
  /** The latest byte that is no white space, and not inside a string. */
  let previous: number | undefined;
  return (bytes, start, end) => {
    for (let at = start; at < end; at++) {
      const byte = bytes[at];
      if (byte === LINE_FEED || byte === CARRIAGE_RETURN) {
        if (isInString || (depth === 0 && previous !== undefined)) return at;
      } else if (isInString) {
        isInString = isEscaped || byte !== QUOTE;
        isEscaped = !isEscaped && byte === BACKSLASH;
      } else if (!isBlank(byte)) {
        if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
          if (depth > 0 && previous !== COLON && previous !== COMMA && previous !== OPEN_ARRAY) return at;
          depth++;
        } else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) {
          if (--depth <= 0) return at + 1;
        }
        isInString = byte === QUOTE;
        previous = byte;
      }
    }
    return -1;
  };
}

export async function* read(type: MessageClass, input: Input, options: FormatReadOptions): AsyncGenerator<Message> {
  const jsonType = jsonTypeOf(type);
  const { maxDecodedBytes } = options;
  for await (const part of readParts(input, { startPart: startValue }, options)) {
    // JSON allows no byte order mark after the white space that comes before a value. Three spaces take as many bytes.
    const text = part.text.replace(/^(\s*)\uFEFF/, "$1   ");
    const index = text.search(/\S/);
    if (index < 0) continue;
    if (text[index] === "[" && !jsonType.form) {
      const reason = "give one JSON object, or several one after another, and not an array";
      throw faultInText(text, { index, reason }, part);
    }
    yield withAnyTypes(
      (registry) => fromJsonString(jsonType, text, { registry, maxDecodedBytes }, part),
      options.registry,
    );
  }
}

export function createWriter(type: MessageClass, out: BatchWriter, options: FormatWriteOptions): MessageWriter {
  const jsonType = jsonTypeOf(type);
  const maxDecodedBytes = maxDecodedBytesOf(options);
  const notation: Notation = {
    name: "json",
    print(message, registry) {
      const w = new JsonWriter({ registry }, maxDecodedBytes);
      return { text: `${toJsonString(jsonType, message, w, options.indent)}\n`, dropsFields: w.dropsFields };
    },
  };
  return new Printer(type, notation, out, options);
}
