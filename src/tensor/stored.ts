// What a TensorProto and a checkpoint share: shapes, the size limit, and the step from stored numbers to values.
import type { TensorShapeProto } from "../gen/tensorflow/core/framework/tensor_shape_decode.js";
import { DataType } from "../gen/tensorflow/core/framework/types_decode.js";
import { checkLimit, windowOn } from "../wire/bytes.js";
import { DecodeError, NO_OFFSET } from "../wire/errors.js";
import { readUint32 } from "../wire/read-scalars.js";
import { Reader } from "../wire/reader.js";
import { dtypeName, type Layout, layouts, type Numbers, swapIfBigEndian } from "./dtypes.js";
import { valuesOf } from "./minifloat.js";

/** Options for reading a tensor. */
export interface TensorOptions {
  /** The most memory that one expanded tensor may take. A string counts 256 bytes more than its length. Default: 2 GiB. */
  maxTensorBytes?: number | undefined;
}

/** A `Uint8Array` takes 100 to 200 bytes of the heap, whose end, unlike that of other memory, ends the process. */
export const STRING_OVERHEAD = 256;

export function malformed(detail: string): DecodeError {
  return new DecodeError("malformed", NO_OFFSET, detail);
}

export function maxTensorBytesOf(options: TensorOptions | undefined): number {
  return checkLimit("maxTensorBytes", options?.maxTensorBytes ?? 2 ** 31);
}

/** The sizes as they are stored, for a listing. An unknown one is negative. */
export function sizesOf(shape: TensorShapeProto | undefined): number[] {
  return (shape?.dim ?? []).map(({ size }) => Number(size));
}

/** The sizes of a tensor that is about to be read, which must all be known. */
export function knownShape(shape: TensorShapeProto | undefined): number[] {
  if (shape?.unknownRank) throw malformed("the tensor's rank is unknown");
  const sizes = sizesOf(shape);
  const axis = sizes.findIndex((size) => size < 0);
  if (axis >= 0) throw malformed(`dimension ${axis} of the tensor is unknown (${sizes[axis]})`);
  return sizes;
}

/** How many elements a shape has. It has none if a size is unknown. */
export function countOf(shape: readonly number[]): number {
  return shape.some((size) => size <= 0) ? 0 : shape.reduce((product, size) => product * size, 1);
}

/** The bytes that one element is stored in. */
export function widthOf({ stored, parts }: Layout): number {
  return stored.BYTES_PER_ELEMENT * parts;
}

/** The memory that one element takes once it is expanded. */
export function expandedWidthOf(layout: Layout): number {
  return layout.minifloat ? Float32Array.BYTES_PER_ELEMENT : widthOf(layout);
}

export function checkTensorBytes(dtype: DataType, shape: readonly number[], bytes: number, maxBytes: number): void {
  if (bytes <= maxBytes) return;
  const detail = `${dtypeName(dtype)} of shape [${shape}] takes ${bytes} bytes, which exceeds maxTensorBytes (${maxBytes})`;
  throw new DecodeError("too-large", NO_OFFSET, detail);
}

export function hasArrayValue(dtype: DataType): boolean {
  return dtype === DataType.DT_STRING || layouts[dtype] !== undefined;
}

/** Says why a dtype fails `hasArrayValue`. */
export function whyNoArray(dtype: DataType): string {
  const name = dtypeName(dtype);
  switch (dtype) {
    case DataType.DT_VARIANT:
      return `a ${name} tensor has no array value: it holds the state of objects, such as a tf.data iterator`;
    case DataType.DT_RESOURCE:
      return `a ${name} tensor has no array value: it holds handles to a running program's resources`;
    case DataType.DT_INT2:
    case DataType.DT_UINT2:
    case DataType.DT_FLOAT4_E2M1FN:
      return `the values of a ${name} tensor are not supported`;
    default:
      return `the dtype ${name} is unknown or holds no values`;
  }
}

/** Lays the stored numbers over little-endian bytes, which it takes over. They must start their buffer. */
export function numbersOver(bytes: Uint8Array<ArrayBuffer>, { stored }: Layout): Numbers {
  swapIfBigEndian(bytes, stored.BYTES_PER_ELEMENT);
  return new stored(bytes.buffer, 0, bytes.length / stored.BYTES_PER_ELEMENT);
}

/** The little-endian bytes of stored numbers, which it takes over. They must fill their buffer. */
export function bytesOver(numbers: Numbers, dtype: DataType, { stored }: Layout): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(numbers.buffer as ArrayBuffer);
  swapIfBigEndian(bytes, stored.BYTES_PER_ELEMENT);
  // TensorFlow does not extend the sign into the high bits.
  if (dtype === DataType.DT_INT4) for (let i = 0; i < bytes.length; i++) bytes[i] &= 0x0f;
  return bytes;
}

/** The values of stored numbers, which it takes over. */
export function expand(dtype: DataType, { minifloat }: Layout, stored: Numbers): Numbers {
  const numbers = stored as Uint8Array;
  const { length } = numbers;
  if (minifloat) {
    const values = valuesOf(minifloat);
    const widened = new Float32Array(length);
    for (let i = 0; i < length; i++) widened[i] = values[numbers[i]];
    return widened;
  }
  if (dtype === DataType.DT_BOOL) for (let i = 0; i < length; i++) numbers[i] = Math.min(numbers[i], 1);
  // A 4-bit integer takes a byte, of which only the low bits count.
  if (dtype === DataType.DT_INT4) for (let i = 0; i < length; i++) numbers[i] = (numbers[i] << 28) >> 28;
  if (dtype === DataType.DT_UINT4) for (let i = 0; i < length; i++) numbers[i] &= 0x0f;
  return numbers;
}

/** Cuts bytes into strings of these lengths, without copying. */
export function splitStrings(contents: Uint8Array, lengths: Uint32Array): Uint8Array[] {
  let end = 0;
  return Array.from(lengths, (length) => {
    end += length;
    return contents.subarray(end - length, end);
  });
}

/** Reads the varint lengths that come before a tensor's strings. Undefined if the bytes do not start with that many. */
export function readLengths(
  bytes: Uint8Array,
  count: number,
): { lengths: Uint32Array<ArrayBuffer>; total: number; end: number } | undefined {
  if (count > bytes.length) return undefined;
  const r = new Reader(windowOn(bytes), 0, bytes.length, 0);
  const lengths = new Uint32Array(count);
  let total = 0;
  try {
    for (let i = 0; i < count; i++) {
      lengths[i] = readUint32(r);
      total += lengths[i];
    }
  } catch {
    return undefined;
  }
  return { lengths, total, end: r.pos };
}
