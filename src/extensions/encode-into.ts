import type { Message } from "@bufbuild/protobuf";
import { type EncodeOptions, encodeWith } from "../message/binary.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { asBytes, viewOf } from "../wire/bytes.js";
import { EncodeError } from "../wire/errors.js";

export function copyInto(buffer: Uint8Array): (bytes: Uint8Array, start: number, end: number) => number {
  const target = asBytes(buffer);
  return (bytes, start, end) => {
    const required = end - start;
    const remaining = target.length;
    if (required > remaining) {
      throw new EncodeError(`the message needs ${required} bytes, and the buffer has ${remaining}`, {
        required,
        remaining,
      });
    }
    target.set(viewOf(bytes, start, end));
    return required;
  };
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
  return encodeWith(codecOf(type), message, options, false, copyInto(buffer));
}
