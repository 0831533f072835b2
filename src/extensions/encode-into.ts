import type { Message } from "@bufbuild/protobuf";
import { type EncodeOptions, encodeFrame } from "../message/binary.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { asBytes } from "../wire/bytes.js";
import { EncodeError } from "../wire/errors.js";
import { BODY_START } from "../wire/sizes.js";

export function copyInto(buffer: Uint8Array, bytes: Uint8Array): number {
  const target = asBytes(buffer);
  const required = bytes.length;
  const remaining = target.length;
  if (required > remaining) {
    throw new EncodeError(`the message needs ${required} bytes, and the buffer has ${remaining}`, {
      code: "buffer-too-small",
      required,
      remaining,
    });
  }
  target.set(bytes);
  return required;
}

/**
 * Encodes a message at the start of `buffer`, and returns its size. If it does not fit, `buffer` is
 * untouched and the `EncodeError` has `required` and `remaining`.
 */
export function encodeInto<Shape extends Message>(
  type: MiniClass<Shape>,
  message: NoInfer<Shape>,
  buffer: Uint8Array,
  options?: EncodeOptions,
): number {
  const { bytes, pos } = encodeFrame(codecOf(type), message, options, BODY_START);
  return copyInto(buffer, bytes.subarray(BODY_START, pos));
}
