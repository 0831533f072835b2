// A tensor may repeat its last element to fill its shape, so a few stored bytes can stand for millions of objects.
import type { TensorProto } from "../gen/tensorflow/core/framework/tensor_decode.js";
import type { TensorOptions } from "../tensor/from-proto.js";
import { checkLimit } from "../wire/bytes.js";
import { DecodeError, NO_OFFSET } from "../wire/errors.js";

/** Objects live on the JavaScript heap, which is far smaller than the memory for typed arrays. */
const DEFAULT_MAX_BYTES = 2 ** 26;

/** About what a string, a clip or one number of a bucket takes, beside its content. */
const ELEMENT_BYTES = 64;

export function maxBuiltBytes(options: TensorOptions | undefined): number {
  return checkLimit("maxTensorBytes", options?.maxTensorBytes ?? DEFAULT_MAX_BYTES);
}

/** Throws if this many elements, and the bytes that they repeat, are more than may be built. */
export function checkElements(count: number, repeatedBytes: number, options: TensorOptions | undefined): void {
  const bytes = count * ELEMENT_BYTES + repeatedBytes;
  const maxBytes = maxBuiltBytes(options);
  if (bytes <= maxBytes) return;
  const detail = `its ${count} elements would take ${bytes} bytes, which exceeds maxTensorBytes (${maxBytes})`;
  throw new DecodeError("too-large", NO_OFFSET, detail);
}

export function checkExpansion({ tensorShape, stringVal }: TensorProto, options: TensorOptions | undefined): void {
  const sizes = tensorShape?.dim.map(({ size }) => Number(size)) ?? [];
  const count = sizes.includes(0) ? 0 : sizes.reduce((product, size) => product * size, 1);
  const repeats = Math.max(count - stringVal.length, 0);
  const lastLength = stringVal.at(-1)?.length;
  checkElements(count, lastLength ? repeats * lastLength : 0, options);
}
