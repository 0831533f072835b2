// The way into JSON writing: an error gets its field, and text gets its indentation.
import type { Message } from "@bufbuild/protobuf";
import { EncodeError } from "../../wire/errors.js";
import { encodeFailure } from "../binary.js";
import { checkMessage } from "../codec.js";
import type { JsonType } from "./type.js";
import { writeMessage } from "./write.js";
import type { JsonWriter } from "./writer.js";

/** `JSON.stringify` writes −0 as 0. A lone surrogate stands in for it, because no other string may hold one. */
const NEGATIVE_ZERO = "\ud800";

/** V8's limit, which is the lowest of the engines'. */
const MAX_STRING_LENGTH = 2 ** 29 - 24;

function indented(text: string, indent: number): string {
  const marked = JSON.stringify(JSON.parse(text), (_, value) => (Object.is(value, -0) ? NEGATIVE_ZERO : value), indent);
  return marked.replaceAll(JSON.stringify(NEGATIVE_ZERO), "-0.0");
}

export function toJsonString(type: JsonType, message: Message, w: JsonWriter, indent?: number): string {
  const checked = checkMessage(type.codec, message);
  try {
    const text = writeMessage(type, w, checked);
    return indent ? indented(text, indent) : text;
  } catch (cause) {
    // An engine gives the same kind of error for too long a string as for too deep a call stack.
    const isTooLong = cause instanceof RangeError && w.charged > MAX_STRING_LENGTH;
    const tooLong = isTooLong && new EncodeError("the JSON is too long for a string", { code: "too-large", cause });
    throw encodeFailure(type.codec.typeName + w.path, tooLong || cause);
  }
}
