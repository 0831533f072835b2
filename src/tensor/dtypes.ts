// How each element type is stored in a TensorProto.
import type { TensorProto } from "../gen/tensorflow/core/framework/tensor_decode.js";
import { DataType } from "../gen/tensorflow/core/framework/types_decode.js";
import { lowWordIndex } from "../wire/bits.js";
import type { Minifloat } from "./minifloat.js";

/** A tensor of one of the dtypes named. `data` is flat and row-major. */
export interface TensorOf<Names extends keyof typeof DataType, Data> {
  dtype: (typeof DataType)[Names];
  shape: number[];
  data: Data;
}

/** A tensor's values; checking `dtype` narrows `data`. Complex values are real and imaginary parts in turn. */
export type Tensor =
  | TensorOf<"DT_FLOAT" | "DT_COMPLEX64" | "DT_HALF" | "DT_BFLOAT16", Float32Array>
  | TensorOf<
      "DT_FLOAT8_E5M2" | "DT_FLOAT8_E4M3FN" | "DT_FLOAT8_E4M3FNUZ" | "DT_FLOAT8_E4M3B11FNUZ" | "DT_FLOAT8_E5M2FNUZ",
      Float32Array
    >
  | TensorOf<"DT_DOUBLE" | "DT_COMPLEX128", Float64Array>
  | TensorOf<"DT_INT4" | "DT_INT8" | "DT_QINT8", Int8Array>
  | TensorOf<"DT_BOOL" | "DT_UINT4" | "DT_UINT8" | "DT_QUINT8", Uint8Array>
  | TensorOf<"DT_INT16" | "DT_QINT16", Int16Array>
  | TensorOf<"DT_UINT16" | "DT_QUINT16", Uint16Array>
  | TensorOf<"DT_INT32" | "DT_QINT32", Int32Array>
  | TensorOf<"DT_UINT32", Uint32Array>
  | TensorOf<"DT_INT64", BigInt64Array>
  | TensorOf<"DT_UINT64", BigUint64Array>
  | TensorOf<"DT_STRING", Uint8Array[]>;

/** Any typed array. */
export interface Numbers extends ArrayLike<number | bigint>, ArrayBufferView {
  [index: number]: number | bigint;
  copyWithin(target: number, start: number, end: number): unknown;
}

interface NumbersClass {
  new (length: number): Numbers;
  new (values: ArrayLike<number | bigint>): Numbers;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Numbers;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

/** TypeScript gives arrays of numbers and of bigints no constructor in common. */
type TypedArrayClass = Pick<NumbersClass, "BYTES_PER_ELEMENT" | "name">;

export interface Layout {
  /** The array that `tensor_content` is the bytes of. */
  readonly stored: NumbersClass;
  /** The typed field. */
  readonly field: keyof TensorProto & `${string}Val`;
  /** Stored numbers in each element: 2 if it is complex. */
  readonly parts: number;
  readonly minifloat: Minifloat | undefined;
  /** For an integer type, its range. A bool's is 0 to 1. */
  readonly range: readonly [bigint, bigint] | undefined;
}

function floats(stored: TypedArrayClass, field: Layout["field"], parts = 1): Layout {
  return { stored: stored as NumbersClass, field, parts, minifloat: undefined, range: undefined };
}

function minifloats(exponentBits: number, fractionBits: number, bias: number, specials: Minifloat["specials"]): Layout {
  const layout = exponentBits + fractionBits === 7 ? floats(Uint8Array, "float8Val") : floats(Uint16Array, "halfVal");
  return { ...layout, minifloat: { exponentBits, fractionBits, bias, specials } };
}

function signed(stored: TypedArrayClass, bits: bigint, field: Layout["field"] = "intVal"): Layout {
  return { ...floats(stored, field), range: [-(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n] };
}

function unsigned(stored: TypedArrayClass, bits: bigint, field: Layout["field"] = "intVal"): Layout {
  return { ...floats(stored, field), range: [0n, 2n ** bits - 1n] };
}

/** Every numeric dtype. */
export const layouts: Partial<Record<number, Layout>> = /*@__PURE__*/ (() => ({
  [DataType.DT_FLOAT]: floats(Float32Array, "floatVal"),
  [DataType.DT_DOUBLE]: floats(Float64Array, "doubleVal"),
  [DataType.DT_COMPLEX64]: floats(Float32Array, "scomplexVal", 2),
  [DataType.DT_COMPLEX128]: floats(Float64Array, "dcomplexVal", 2),
  [DataType.DT_HALF]: minifloats(5, 10, 15, "ieee"),
  [DataType.DT_BFLOAT16]: minifloats(8, 7, 127, "ieee"),
  [DataType.DT_FLOAT8_E5M2]: minifloats(5, 2, 15, "ieee"),
  [DataType.DT_FLOAT8_E4M3FN]: minifloats(4, 3, 7, "fn"),
  [DataType.DT_FLOAT8_E4M3FNUZ]: minifloats(4, 3, 8, "fnuz"),
  [DataType.DT_FLOAT8_E4M3B11FNUZ]: minifloats(4, 3, 11, "fnuz"),
  [DataType.DT_FLOAT8_E5M2FNUZ]: minifloats(5, 2, 16, "fnuz"),
  [DataType.DT_BOOL]: unsigned(Uint8Array, 1n, "boolVal"),
  [DataType.DT_INT4]: signed(Int8Array, 4n),
  [DataType.DT_INT8]: signed(Int8Array, 8n),
  [DataType.DT_QINT8]: signed(Int8Array, 8n),
  [DataType.DT_INT16]: signed(Int16Array, 16n),
  [DataType.DT_QINT16]: signed(Int16Array, 16n),
  [DataType.DT_INT32]: signed(Int32Array, 32n),
  [DataType.DT_QINT32]: signed(Int32Array, 32n),
  [DataType.DT_INT64]: signed(BigInt64Array, 64n, "int64Val"),
  [DataType.DT_UINT4]: unsigned(Uint8Array, 4n),
  [DataType.DT_UINT8]: unsigned(Uint8Array, 8n),
  [DataType.DT_QUINT8]: unsigned(Uint8Array, 8n),
  [DataType.DT_UINT16]: unsigned(Uint16Array, 16n),
  [DataType.DT_QUINT16]: unsigned(Uint16Array, 16n),
  [DataType.DT_UINT32]: unsigned(Uint32Array, 32n, "uint32Val"),
  [DataType.DT_UINT64]: unsigned(BigUint64Array, 64n, "uint64Val"),
}))();

const names = /*@__PURE__*/ (() =>
  new Map<number, string>(Object.entries(DataType).map(([name, dtype]) => [dtype, name])))();

/** `DT_FLOAT`, or `DataType(99)` for a number that the schema does not know. */
export function dtypeName(dtype: number): string {
  return names.get(dtype) ?? `DataType(${dtype})`;
}

/** Reverses the bytes of each item, in place. */
export function swapBytes(bytes: Uint8Array, itemSize: number): void {
  for (let item = 0; item < bytes.length; item += itemSize) {
    for (let low = item, high = item + itemSize - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
  }
}

/** Turns the bytes of an array from little-endian to this machine's order, or back. */
export function swapIfBigEndian(bytes: Uint8Array, itemSize: number): void {
  if (lowWordIndex() === 1) swapBytes(bytes, itemSize);
}
