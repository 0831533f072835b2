// Where TensorFlow's Python and C++ readers disagree, this follows C++.
import { TensorProto } from "../gen/tensorflow/core/framework/tensor_decode.js";
import { checkMessage } from "../message/codec.js";
import { dtypeName, type Layout, layouts, type Numbers, type Tensor } from "./dtypes.js";
import { checkMeansZeros } from "./elsewhere.js";
import {
  checkTensorBytes,
  countOf,
  expand,
  expandedWidthOf,
  hasArrayValue,
  knownShape,
  malformed,
  maxTensorBytesOf,
  numbersOver,
  readLengths,
  STRING_OVERHEAD,
  splitStrings,
  type TensorOptions,
  whyNoArray,
  widthOf,
} from "./stored.js";

export type { TensorOptions };

/** The content is all the lengths as varints, then all the bytes. */
function stringsFromContent(content: Uint8Array, shape: number[]): Uint8Array[] {
  const head = readLengths(content, countOf(shape));
  if (!head || head.end + head.total !== content.length) {
    throw malformed(`${content.length} bytes of tensor_content do not hold the strings of shape [${shape}]`);
  }
  return splitStrings(new Uint8Array(content.subarray(head.end)), head.lengths);
}

/** A repeated last string counts each time, as it does for whoever decodes or writes the strings. */
function stringBytes({ tensorContent, stringVal }: TensorProto, count: number): number {
  if (count > 0 && tensorContent.length > 0) return count * STRING_OVERHEAD + tensorContent.length;
  const given = stringVal.slice(0, count);
  const repeated = (count - given.length) * (given.at(-1)?.length ?? 0);
  return given.reduce((sum, { length }) => sum + length, count * STRING_OVERHEAD + repeated);
}

function readStrings(proto: TensorProto, shape: number[], maxBytes: number): Uint8Array[] {
  const count = countOf(shape);
  checkTensorBytes(proto.dtype, shape, stringBytes(proto, count), maxBytes);
  if (count > 0 && proto.tensorContent.length > 0) return stringsFromContent(proto.tensorContent, shape);
  if (count > 0 && proto.stringVal.length === 0) checkMeansZeros(proto);
  const strings = proto.stringVal.slice(0, count).map((bytes) => new Uint8Array(bytes));
  const last = strings.at(-1) ?? new Uint8Array();
  while (strings.length < count) strings.push(last);
  return strings;
}

function fromTypedField(values: ArrayLike<number | bigint>, { stored, parts }: Layout, count: number): Numbers {
  const length = count * parts;
  if (values.length === length) return new stored(values);
  const numbers = new stored(length);
  const given = Math.min(values.length - (values.length % parts), length);
  for (let i = 0; i < given; i++) numbers[i] = values[i];
  if (given === 0) return numbers;
  // The last element repeats, in copies that double in size.
  for (let filled = given; filled < length; filled += filled - given + parts) {
    numbers.copyWithin(filled, given - parts, filled);
  }
  return numbers;
}

/** The numbers as they are stored: bit patterns, for a float of 8 or 16 bits. */
export function readStored(proto: TensorProto, layout: Layout, shape: number[], maxBytes: number): Numbers {
  const { dtype, tensorContent: content } = proto;
  const count = countOf(shape);
  checkTensorBytes(dtype, shape, count * expandedWidthOf(layout), maxBytes);
  if (count === 0 || content.length === 0) {
    const values = proto[layout.field] as ArrayLike<number | bigint>;
    if (count > 0 && values.length === 0) checkMeansZeros(proto);
    return fromTypedField(values, layout, count);
  }
  const needed = count * widthOf(layout);
  if (content.length !== needed) {
    throw malformed(
      `tensor_content has ${content.length} bytes, but ${dtypeName(dtype)} of shape [${shape}] needs ${needed}`,
    );
  }
  return numbersOver(new Uint8Array(content), layout);
}

/**
 * Expands a TensorProto in any stored form. The result shares no memory with it. Throws a `DecodeError` if the
 * tensor has no array value, if its content does not fit its shape, or if it exceeds `maxTensorBytes`.
 */
export function fromTensorProto(proto: TensorProto, options?: TensorOptions): Tensor {
  checkMessage(TensorProto, proto);
  const maxBytes = maxTensorBytesOf(options);
  const { dtype } = proto;
  if (!hasArrayValue(dtype)) throw malformed(whyNoArray(dtype));
  const layout = layouts[dtype];
  const shape = knownShape(proto.tensorShape);
  const data = layout
    ? expand(dtype, layout, readStored(proto, layout, shape, maxBytes))
    : readStrings(proto, shape, maxBytes);
  return { dtype, shape, data } as Tensor;
}
