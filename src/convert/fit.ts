// Nearly any bytes decode as some message. These look at how well they do.
import type { Message } from "@bufbuild/protobuf";
import { type AnyMessage, type Codec, fieldsOf, singularValue } from "../message/codec.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { DecodeError } from "../wire/errors.js";

/** Whether `test` holds for the message, or for any message inside it. */
export function someMessage(
  codec: Codec,
  message: AnyMessage,
  test: (message: AnyMessage, codec: Codec) => boolean,
): boolean {
  if (test(message, codec)) return true;
  for (const field of fieldsOf(codec)) {
    if (!field.child || field.box) continue;
    const isRepeated = field.label === "list" || field.label === "map";
    const children: AnyMessage[] = isRepeated ? Object.values(message[field.local]) : [singularValue(field, message)];
    for (const child of children) if (child && someMessage(field.child, child, test)) return true;
  }
  return false;
}

/** A newer schema adds field numbers, but never gives an old one another wire type. */
function hasWrongWireType(message: AnyMessage, codec: Codec): boolean {
  return message.$unknown?.some(({ no }) => fieldsOf(codec).some((field) => field.no === no && !field.closed)) ?? false;
}

/** The bytes as a message of this type, or undefined if they cannot be one. */
export function decodeIfFits<Shape extends Message>(type: MiniClass<Shape>, bytes: Uint8Array): Shape | undefined {
  try {
    const message = type.fromBinary(bytes);
    return someMessage(codecOf(type), message, hasWrongWireType) ? undefined : message;
  } catch (error) {
    if (error instanceof DecodeError) return undefined;
    throw error;
  }
}

export function hasUnknownFields<Shape extends Message>(type: MiniClass<Shape>, message: Shape): boolean {
  return someMessage(codecOf(type), message, ({ $unknown }) => $unknown !== undefined);
}

/** Whether text could be a name that a program gave: it is not empty, and has no control character. */
export function isName(text: string | undefined): boolean {
  return text !== undefined && /^\P{Cc}+$/u.test(text);
}
