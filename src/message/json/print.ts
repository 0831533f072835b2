// The way into JSON writing: an error gets its field, and text keeps the sign of −0.
import type { JsonValue, Message } from "@bufbuild/protobuf";
import { encodeFailure } from "../binary.js";
import { checkMessage } from "../codec.js";
import type { JsonType } from "./type.js";
import { writeMessage } from "./write.js";
import { tooLongForString } from "./write-scalars.js";
import type { JsonWriter } from "./writer.js";

/** `JSON.stringify` writes −0 as 0. A lone surrogate stands in for it, because no other string may hold one. */
const NEGATIVE_ZERO = "\ud800";

export function toJson(type: JsonType, message: Message, w: JsonWriter): JsonValue {
  const checked = checkMessage(type.codec, message);
  try {
    return writeMessage(type, w, checked);
  } catch (error) {
    throw encodeFailure(type.codec.typeName + w.path, error);
  }
}

export function toJsonString(type: JsonType, message: Message, w: JsonWriter, indent: number | undefined): string {
  w.negativeZero = NEGATIVE_ZERO;
  const json = toJson(type, message, w);
  try {
    const text = JSON.stringify(json, null, indent);
    // With no point, Python would read the integer 0.
    return w.hasNegativeZero ? text.replaceAll(JSON.stringify(NEGATIVE_ZERO), "-0.0") : text;
  } catch (cause) {
    throw tooLongForString(cause);
  }
}
