import type { Message } from "@bufbuild/protobuf";
import { encode } from "../message/binary.js";
import {
  type AnyMessage,
  type Codec,
  checkMessage,
  type Field,
  fieldsOf,
  isList,
  type Scalar,
  singularValue,
} from "../message/codec.js";
import { keysToWrite } from "../message/maps.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { hasIntegerKeys } from "../message/scalars.js";
import { isWritten, writeKey, writeValue } from "../message/table-write.js";
import { tagOf } from "../message/unknown.js";
import { isBytes } from "../wire/bytes.js";
import { NO_TAG, varintSize } from "../wire/tags.js";
import { lengthOf } from "../wire/write-lists.js";
import { checkWellFormed } from "../wire/write-scalars.js";
import { Writer } from "../wire/writer.js";

/** Each number is measured by writing it here, so that it is checked exactly as `toBinary` checks it. */
const scratch = /*@__PURE__*/ new Writer();

function withPrefix(length: number): number {
  return varintSize(length) + length;
}

function utf8Length(text: string): number {
  let length = text.length;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    // Each half of a surrogate pair stands for two of its four bytes.
    if (code >= 0x80) length += code < 0x800 || (code & 0xf800) === 0xd800 ? 1 : 2;
  }
  if (length !== text.length) checkWellFormed(text);
  return length;
}

/** The size of all that follows the value's tag. */
function valueSize(field: Field, value: AnyMessage[string]): number {
  const { child, box, scalar } = field;
  if (child) {
    const size = messageSize(child, box ? box.wrap(value, child.make()) : value);
    return field.group ? size + varintSize(field.no * 8) : withPrefix(size);
  }
  if (scalar === "string" && typeof value === "string") return withPrefix(utf8Length(value));
  if (scalar === "bytes" && isBytes(value)) return withPrefix(value.length);
  scratch.pos = 0;
  writeValue(field, scratch, NO_TAG, value);
  return scratch.pos;
}

function entrySize(field: Field, keyType: Scalar, key: string, value: unknown): number {
  const taggedValue = 1 + valueSize(field, value);
  if (keyType === "string") return 1 + withPrefix(utf8Length(key)) + taggedValue;
  scratch.pos = 0;
  writeKey(keyType, scratch, key);
  return scratch.pos + taggedValue;
}

function messageSize(codec: Codec, message: AnyMessage): number {
  checkMessage(codec, message);
  let size = 0;
  for (const field of fieldsOf(codec)) {
    const tagSize = varintSize(field.no * 8);
    const value = message[field.local];
    if (field.key) {
      for (const key of keysToWrite(scratch, NO_TAG, value, hasIntegerKeys(field.key))) {
        size += tagSize + withPrefix(entrySize(field, field.key, key, value[key]));
      }
    } else if (isList(field)) {
      if (lengthOf(scratch, NO_TAG, value) === 0) continue;
      let items = 0;
      for (const item of value) items += valueSize(field, item);
      size += field.label === "packed" ? tagSize + withPrefix(items) : tagSize * value.length + items;
    } else if (isWritten(codec, field, scratch, message)) {
      size += tagSize + valueSize(field, singularValue(field, message));
    }
  }
  for (const field of message.$unknown ?? []) size += varintSize(tagOf(field)) + field.data.length;
  return size;
}

/** The size that `toBinary` would give, found without building the output. Refuses what `toBinary` refuses. */
export function encodedLength<Shape extends Message>(type: MiniClass<Shape>, message: NoInfer<Shape>): number {
  const codec = codecOf(type);
  try {
    return messageSize(codec, message);
  } catch (error) {
    // Encoding fails on the same value, and names its field.
    encode(codec, message);
    throw error;
  }
}
