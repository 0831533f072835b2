// Where TensorFlow's Python and C++ readers disagree, this follows C++.
import { TensorProto } from "../gen/tensorflow/core/framework/tensor_mini.js";
import { DataType } from "../gen/tensorflow/core/framework/types_mini.js";
import { checkMessage } from "../message/codec.js";
import { codecOf } from "../message/mini-class.js";
import { checkLimit, copyBytes, NO_BYTES, windowOn } from "../wire/bytes.js";
import { DecodeError, NO_OFFSET } from "../wire/errors.js";
import { readUint32 } from "../wire/read-scalars.js";
import { Reader } from "../wire/reader.js";
import { dtypeName, type Layout, layouts, type Numbers, swapIfBigEndian, type Tensor } from "./dtypes.js";
import { valuesOf } from "./minifloat.js";

/** Options for reading a tensor. */
export interface TensorOptions {
  /** The most memory that one expanded tensor may take. A string counts 64 bytes more than its length. Default: 2 GiB. */
  maxTensorBytes?: number | undefined;
}

const STRING_OVERHEAD = 64;

function malformed(detail: string): DecodeError {
  return new DecodeError("malformed", NO_OFFSET, detail);
}

function shapeOf({ tensorShape }: TensorProto): number[] {
  if (tensorShape?.unknownRank) throw malformed("the tensor's rank is unknown");
  return (tensorShape?.dim ?? []).map(({ size }, axis) => {
    if (size < 0) throw malformed(`dimension ${axis} of the tensor is unknown (${size})`);
    return Number(size);
  });
}

function stringsFromContent(content: Uint8Array, count: number, shape: number[]): Uint8Array[] {
  // All the lengths as varints, then all the bytes.
  const misfit = malformed(`${content.length} bytes of tensor_content do not hold the strings of shape [${shape}]`);
  if (count > content.length) throw misfit;
  const r = new Reader(windowOn(content), 0, content.length, 0);
  let lengths: number[];
  try {
    lengths = Array.from({ length: count }, () => readUint32(r));
  } catch {
    throw misfit;
  }
  if (lengths.reduce((sum, length) => sum + length, r.pos) !== content.length) throw misfit;
  return lengths.map((length) => {
    r.pos += length;
    return r.bytes.slice(r.pos - length, r.pos);
  });
}

function readStrings(proto: TensorProto, count: number, shape: number[]): Uint8Array[] {
  if (count > 0 && proto.tensorContent.length > 0) return stringsFromContent(proto.tensorContent, count, shape);
  const strings = proto.stringVal.slice(0, count).map((bytes): Uint8Array => copyBytes(bytes));
  const last = strings.at(-1) ?? NO_BYTES;
  while (strings.length < count) strings.push(last);
  return strings;
}

/** The numbers as they are stored: bit patterns, for a float of 8 or 16 bits. */
function readStored(proto: TensorProto, { stored, field, parts }: Layout, count: number, shape: number[]): Numbers {
  const content = proto.tensorContent;
  const length = count * parts;
  const needed = length * stored.BYTES_PER_ELEMENT;
  if (count > 0 && content.length > 0 && content.length !== needed) {
    throw malformed(
      `tensor_content has ${content.length} bytes, but ${dtypeName(proto.dtype)} of shape [${shape}] needs ${needed}`,
    );
  }
  const numbers = new stored(length);
  if (count > 0 && content.length > 0) {
    const bytes = new Uint8Array(numbers.buffer);
    bytes.set(content);
    swapIfBigEndian(bytes, stored.BYTES_PER_ELEMENT);
    return numbers;
  }
  const values = proto[field] as ArrayLike<number | bigint>;
  const given = Math.min(values.length - (values.length % parts), length);
  for (let i = 0; i < given; i++) numbers[i] = values[i];
  // The last element repeats, in copies that double in size.
  if (given > 0)
    for (let filled = given; filled < length; filled += filled - given + parts)
      numbers.copyWithin(filled, given - parts, filled);
  return numbers;
}

function expand(dtype: DataType, { minifloat }: Layout, stored: Numbers): Numbers {
  const numbers = stored as Uint8Array;
  if (minifloat) {
    const values = valuesOf(minifloat);
    const widened = new Float32Array(numbers.length);
    for (let i = 0; i < numbers.length; i++) widened[i] = values[numbers[i]];
    return widened;
  }
  if (dtype === DataType.DT_BOOL) return numbers.map((byte) => (byte === 0 ? 0 : 1));
  // A 4-bit integer takes a byte, of which only the low bits count.
  if (dtype === DataType.DT_INT4) return numbers.map((byte) => (byte << 28) >> 28);
  return dtype === DataType.DT_UINT4 ? numbers.map((byte) => byte & 0x0f) : numbers;
}

/**
 * Expands a TensorProto in any stored form. The result shares no memory with it. Throws a `DecodeError` if the
 * tensor has no array value, if its content does not fit its shape, or if it exceeds `maxTensorBytes`.
 */
export function fromTensorProto(proto: TensorProto, options?: TensorOptions): Tensor {
  checkMessage(codecOf(TensorProto), proto);
  const maxBytes = checkLimit("maxTensorBytes", options?.maxTensorBytes ?? 2 ** 31);
  const { dtype } = proto;
  const layout = layouts[dtype];
  if (!layout && dtype !== DataType.DT_STRING) {
    const isHandle = dtype === DataType.DT_RESOURCE || dtype === DataType.DT_VARIANT;
    throw malformed(
      isHandle
        ? `a ${dtypeName(dtype)} tensor has no array value`
        : `the dtype ${dtypeName(dtype)} is unknown or holds no values`,
    );
  }
  const shape = shapeOf(proto);
  const count = shape.includes(0) ? 0 : shape.reduce((product, size) => product * size, 1);
  const bytes = layout
    ? count * layout.parts * (layout.minifloat ? 4 : layout.stored.BYTES_PER_ELEMENT)
    : proto.stringVal.reduce((sum, { length }) => sum + length, count * STRING_OVERHEAD + proto.tensorContent.length);
  if (bytes > maxBytes) {
    const detail = `${dtypeName(dtype)} of shape [${shape}] takes ${bytes} bytes, which exceeds maxTensorBytes (${maxBytes})`;
    throw new DecodeError("too-large", NO_OFFSET, detail);
  }
  const data = layout
    ? expand(dtype, layout, readStored(proto, layout, count, shape))
    : readStrings(proto, count, shape);
  return { dtype, shape, data } as Tensor;
}
