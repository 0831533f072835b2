import { TensorProto } from "../gen/tensorflow/core/framework/tensor_mini.js";
import { DataType } from "../gen/tensorflow/core/framework/types_mini.js";
import { checkUnstatedFloat } from "../text/unstated-float.js";
import { lowWordIndex } from "../wire/bits.js";
import { classTag, isBytes } from "../wire/bytes.js";
import { describe } from "../wire/errors.js";
import { checkWellFormed } from "../wire/write-scalars.js";
import { dtypeName, type Layout, layouts, type Numbers } from "./dtypes.js";
import { narrow } from "./minifloat.js";
import { bytesOver, hasArrayValue, whyNoArray } from "./stored.js";

/** A value, a typed array, or arrays of them to any depth. */
export type TensorData = number | bigint | boolean | string | ArrayBufferView | readonly TensorData[];

/** What `toTensorProto` takes. Any `Tensor` is one. */
export interface TensorInput {
  /** By default a typed array's own type, or `DT_FLOAT`, `DT_INT64`, `DT_BOOL` or `DT_STRING` by JavaScript type. */
  readonly dtype?: DataType | undefined;
  /** By default the shape of `data`. */
  readonly shape?: readonly number[] | undefined;
  /** Complex values are real and imaginary parts in turn. In a `DT_STRING` tensor, a `Uint8Array` is one string. */
  readonly data: TensorData;
}

/** Options for writing a tensor. */
export interface ToTensorOptions {
  /** Writes `float_val` and its kin, not `tensor_content`. Strings always go in `string_val`. Default: false. */
  typedFields?: boolean | undefined;
}

function inferDtype(data: TensorData): DataType {
  if (Array.isArray(data) && data.length > 0) return isBytes(data[0]) ? DataType.DT_STRING : inferDtype(data[0]);
  const { DT_FLOAT, DT_DOUBLE, DT_INT8, DT_INT16, DT_INT32, DT_INT64, DT_UINT8, DT_UINT16, DT_UINT32, DT_UINT64 } =
    DataType;
  const byArray = [
    DT_FLOAT,
    DT_DOUBLE,
    DT_INT8,
    DT_INT16,
    DT_INT32,
    DT_INT64,
    DT_UINT8,
    DT_UINT16,
    DT_UINT32,
    DT_UINT64,
  ];
  const byType: Partial<Record<string, DataType>> = {
    number: DT_FLOAT,
    bigint: DT_INT64,
    boolean: DataType.DT_BOOL,
    string: DataType.DT_STRING,
  };
  const dtype = byType[typeof data] ?? byArray.find((candidate) => classTag(data) === layouts[candidate]?.stored.name);
  if (dtype === undefined) throw new TypeError(`give a dtype: it cannot be told from ${describe(data)}`);
  return dtype;
}

function flatten(data: TensorData, isText: boolean): { values: ArrayLike<unknown>; shape: number[] } {
  const isList = (value: unknown): value is ArrayLike<TensorData> =>
    Array.isArray(value) || (!isText && ArrayBuffer.isView(value));
  const shape: number[] = [];
  for (let level: unknown = data; isList(level); level = level[0]) shape.push(level.length);
  if (shape.length === 1) return { values: data as ArrayLike<unknown>, shape };
  const values: unknown[] = [];
  const visit = (item: unknown, depth: number): void => {
    if (depth === shape.length) values.push(item);
    else if (!isList(item) || item.length !== shape[depth])
      throw new RangeError(`the data is ragged along dimension ${depth}`);
    else for (let i = 0; i < item.length; i++) visit(item[i], depth + 1);
  };
  visit(data, 0);
  return { values, shape };
}

/** The number to store, or undefined if the dtype cannot hold the value. Floats are rounded; integers never. */
function storedValue({ range, minifloat, stored }: Layout, value: unknown): number | bigint | undefined {
  if (range) {
    if (typeof value !== "bigint" && typeof value !== "boolean" && !Number.isSafeInteger(value)) return undefined;
    const whole = value as number;
    if (whole < range[0] || whole > range[1]) return undefined;
    return stored.BYTES_PER_ELEMENT === 8 ? BigInt(whole) : Number(whole);
  }
  if (typeof value !== "number") return undefined;
  if (minifloat) return narrow(minifloat, value);
  return stored === Float32Array && Number.isFinite(value) && !Number.isFinite(Math.fround(value)) ? undefined : value;
}

/** Whether any value of the stored array is a value of the dtype, as it is not for bools, 4-bit integers and small floats. */
function holdsEveryValue({ minifloat, range }: Layout): boolean {
  return range ? range[1] - range[0] >= 0xffn : !minifloat;
}

function isStoredArray(layout: Layout, values: ArrayLike<unknown>): values is Numbers {
  return classTag(values) === layout.stored.name && holdsEveryValue(layout);
}

function toStored(dtype: DataType, layout: Layout, values: ArrayLike<unknown>): Numbers {
  if (isStoredArray(layout, values)) return new layout.stored(values);
  const numbers = new layout.stored(values.length);
  for (let i = 0; i < values.length; i++) {
    const number = storedValue(layout, values[i]);
    if (number === undefined)
      throw new RangeError(`${dtypeName(dtype)} cannot hold ${describe(values[i])}, at index ${i}`);
    numbers[i] = number;
  }
  return numbers;
}

function toStringValue(value: unknown, index: number): Uint8Array {
  if (isBytes(value)) return new Uint8Array(value);
  if (typeof value !== "string") throw new RangeError(`DT_STRING cannot hold ${describe(value)}, at index ${index}`);
  checkWellFormed(value);
  return new TextEncoder().encode(value);
}

function typedFieldOf(numbers: Numbers, { field }: Layout): ArrayLike<unknown> {
  if (field === "float8Val") return numbers;
  return field === "boolVal" ? Array.from(numbers, Boolean) : Array.from(numbers);
}

/** Checks the dtype and the shape. Gives the tensor without its values, and the values flattened. */
function outline(tensor: TensorInput): { proto: TensorProto; values: ArrayLike<unknown> } {
  if (tensor?.data === undefined) throw new TypeError(`expected { dtype, shape, data }, got ${describe(tensor)}`);
  const dtype = tensor.dtype ?? inferDtype(tensor.data);
  const layout = layouts[dtype];
  if (typeof dtype !== "number")
    throw new TypeError(`dtype must be a DataType such as DataType.DT_FLOAT, got ${describe(dtype)}`);
  if (!hasArrayValue(dtype)) throw new TypeError(whyNoArray(dtype));
  const parts = layout?.parts ?? 1;
  const { values, shape: nesting } = flatten(tensor.data, !layout);
  const shape = tensor.shape ?? nesting.map((size, axis) => (axis === nesting.length - 1 ? size / parts : size));
  const count = shape.reduce((product, size) => product * size, parts);
  if (!shape.every((size) => Number.isSafeInteger(size) && size >= 0) || count !== values.length) {
    throw new RangeError(`${values.length} values do not fit ${dtypeName(dtype)} of shape [${shape}]`);
  }
  if (tensor.dtype !== dtype && dtype === DataType.DT_FLOAT && Array.isArray(values)) {
    for (const value of values) checkUnstatedFloat(value, "give a bigint, or a dtype");
  }

  const proto = TensorProto.create({ dtype, tensorShape: { dim: shape.map((size) => ({ size: BigInt(size) })) } });
  return { proto, values };
}

function fill(proto: TensorProto, values: ArrayLike<unknown>, options?: ToTensorOptions): TensorProto {
  const { dtype } = proto;
  const layout = layouts[dtype];
  if (!layout) return Object.assign(proto, { stringVal: Array.from(values, toStringValue) });
  const numbers = toStored(dtype, layout, values);
  if (options?.typedFields) return Object.assign(proto, { [layout.field]: typedFieldOf(numbers, layout) });
  return Object.assign(proto, { tensorContent: bytesOver(numbers, dtype, layout) });
}

/**
 * Makes a TensorProto, the inverse of `fromTensorProto`. Floats are rounded to the dtype. A value that it
 * cannot hold, a whole number that would be rounded with no dtype given, or data that does not fit the shape, is a
 * `RangeError`.
 */
export function toTensorProto(tensor: TensorInput, options?: ToTensorOptions): TensorProto {
  const { proto, values } = outline(tensor);
  return fill(proto, values, options);
}

/** `toTensorProto` for a tensor that is only to be encoded. It is a view of a typed array that needs no conversion. */
export function toTensorProtoView(tensor: TensorInput): TensorProto {
  const { proto, values } = outline(tensor);
  const layout = layouts[proto.dtype];
  const isLittleEndian = lowWordIndex() === 0;
  if (!layout || !isLittleEndian || !isStoredArray(layout, values)) return fill(proto, values);
  return Object.assign(proto, { tensorContent: new Uint8Array(values.buffer, values.byteOffset, values.byteLength) });
}
