// Between an attribute of a node or a function, and plain values.
import { AttrValue, NameAttrList } from "../gen/tensorflow/core/framework/attr_value_mini.js";
import type { TensorProto } from "../gen/tensorflow/core/framework/tensor_mini.js";
import { TensorShapeProto } from "../gen/tensorflow/core/framework/tensor_shape_mini.js";
import { DataType } from "../gen/tensorflow/core/framework/types_mini.js";
import { checkMessage } from "../message/codec.js";
import type { Tensor } from "../tensor/dtypes.js";
import { fromTensorProto, type TensorOptions } from "../tensor/from-proto.js";
import { type TensorInput, toTensorProto } from "../tensor/to-proto.js";
import { checkUnstatedFloat } from "../text/unstated-float.js";
import { copyBytes, isBytes } from "../wire/bytes.js";
import { describe, refuse } from "../wire/errors.js";
import { checkWellFormed } from "../wire/write-scalars.js";
import { shapeOf } from "./attr-text.js";

/** The field of an `AttrValue` that holds the value, or of its list that holds the items. */
export type AttrKind = "s" | "i" | "f" | "b" | "type" | "shape" | "tensor" | "func" | "placeholder";

/** One value for `toAttrValue`. A shape is an array of sizes, or null for an unknown rank. */
export type AttrInput =
  | string
  | Uint8Array
  | bigint
  | number
  | boolean
  | null
  | TensorInput
  | TensorProto
  | TensorShapeProto
  | { readonly name: string; readonly attr?: Record<string, AttrValue> | undefined }
  | { readonly placeholder: string }
  | readonly AttrInput[];

/** What `fromAttrValue` gives. An array is a list, or a shape. */
export type PlainAttr =
  | string
  | Uint8Array
  | bigint
  | number
  | boolean
  | null
  | Tensor
  | NameAttrList
  | { placeholder: string }
  | PlainAttr[];

function has<Key extends string>(value: unknown, key: Key): value is Record<Key, unknown> {
  return typeof value === "object" && value !== null && key in value;
}

function isMessageOf(typeName: string, value: unknown): boolean {
  return has(value, "$typeName") && value.$typeName === typeName;
}

function kindOf(value: unknown): AttrKind {
  if (typeof value === "string" || isBytes(value)) return "s";
  if (typeof value === "bigint") return "i";
  if (typeof value === "number") return "f";
  if (typeof value === "boolean") return "b";
  if (isMessageOf("tensorflow.TensorShapeProto", value)) return "shape";
  if (isMessageOf("tensorflow.TensorProto", value) || has(value, "data")) return "tensor";
  if (has(value, "placeholder")) return "placeholder";
  if (has(value, "name")) return "func";
  throw new TypeError(`the kind of an attribute cannot be told from ${describe(value)}; give one, such as "shape"`);
}

function toBytes(value: unknown): Uint8Array {
  if (isBytes(value)) return copyBytes(value);
  if (typeof value !== "string") refuse("a string or bytes", value);
  checkWellFormed(value);
  return new TextEncoder().encode(value);
}

function toInt64(value: unknown): bigint {
  if (typeof value !== "bigint" && !Number.isSafeInteger(value)) refuse("a bigint or a safe integer", value);
  const integer = BigInt(value as bigint | number);
  if (BigInt.asIntN(64, integer) !== integer) throw new RangeError(`${integer} does not fit in 64 bits`);
  return integer;
}

function toDataType(value: unknown): DataType {
  if (typeof value === "string" && Object.hasOwn(DataType, value)) return DataType[value as keyof typeof DataType];
  const isDataType = Number.isInteger(value) && (value as number) >= 0;
  return isDataType ? (value as DataType) : refuse('a DataType, or its name such as "DT_FLOAT"', value);
}

function toShape(value: unknown): TensorShapeProto {
  if (isMessageOf("tensorflow.TensorShapeProto", value)) return value as TensorShapeProto;
  if (value === null) return TensorShapeProto.create({ unknownRank: true });
  if (!Array.isArray(value)) refuse("a shape: an array of sizes, or null for an unknown rank", value);
  const dim = value.map((size) => {
    if (size === null || size < -1) refuse("a size, or -1 for an unknown dimension", size);
    return { size: toInt64(size) };
  });
  return TensorShapeProto.create({ dim });
}

function toTensor(value: unknown): TensorProto {
  if (isMessageOf("tensorflow.TensorProto", value)) return value as TensorProto;
  return toTensorProto((has(value, "data") ? value : { data: value }) as TensorInput);
}

function toFunction(value: unknown): NameAttrList {
  if (typeof value === "string") return NameAttrList.create({ name: value });
  if (!has(value, "name") || typeof value.name !== "string") refuse("a function's name, or { name, attr }", value);
  const attr = (value as Partial<NameAttrList>).attr ?? {};
  for (const inner of Object.values(attr)) checkMessage(AttrValue, inner);
  return NameAttrList.create({ name: value.name, attr });
}

function toPlaceholder(value: unknown): string {
  const name = has(value, "placeholder") ? value.placeholder : value;
  return typeof name === "string" ? name : refuse("the name of the function's attribute", value);
}

const CONVERTERS: Record<AttrKind, (value: unknown) => unknown> = {
  s: toBytes,
  i: toInt64,
  f: (value) => (typeof value === "number" ? Math.fround(value) : refuse("a number", value)),
  b: (value) => (typeof value === "boolean" ? value : refuse("a boolean", value)),
  type: toDataType,
  shape: toShape,
  tensor: toTensor,
  func: toFunction,
  placeholder: toPlaceholder,
};

/** An array is a list, unless it is the sizes of one shape or the values of one tensor. */
function isList(value: AttrInput, kind: AttrKind | undefined): value is readonly AttrInput[] {
  if (!Array.isArray(value)) return false;
  if (kind === "shape") return value.length > 0 && value.every((item) => typeof item === "object");
  if (kind === "tensor") return value.every((item) => has(item, "data") || has(item, "$typeName"));
  return true;
}

function toList(items: readonly AttrInput[], given: AttrKind | undefined): AttrValue {
  if (items.length === 0) return AttrValue.create({ value: { case: "list", value: {} } });
  const kind = given ?? kindOf(items[0]);
  if (kind === "placeholder") throw new TypeError("a list cannot hold placeholders");
  const values = Array.from(items, (item, index) => {
    if (!given && kindOf(item) !== kind)
      throw new TypeError(
        `a list has one kind, but item 0 is ${describe(items[0])} and item ${index} is ${describe(item)}`,
      );
    return CONVERTERS[kind](item);
  });
  return AttrValue.create({ value: { case: "list", value: { [kind]: values } } });
}

/**
 * Makes an attribute. Unless `kind` is given it follows the JavaScript type: a `bigint` is `i`, a `number` is `f`,
 * a string or bytes are `s`, a boolean is `b`, `{ data }` is a `tensor` and `{ name }` is a `func`. An array is a list.
 * A whole number that an `f` would change is a `RangeError`, unless that kind was given.
 */
export function toAttrValue(value: AttrInput, kind?: AttrKind): AttrValue {
  if (kind !== undefined && !Object.hasOwn(CONVERTERS, kind))
    refuse(`one of the kinds ${Object.keys(CONVERTERS).join(", ")}`, kind);
  if (kind === undefined) {
    for (const item of [value].flat()) checkUnstatedFloat(item, 'give a bigint, or the kind "i" or "f"');
  }
  if (isList(value, kind)) return toList(value, kind);
  const chosen = kind ?? kindOf(value);
  return AttrValue.create({ value: { case: chosen, value: CONVERTERS[chosen](value) } as AttrValue["value"] });
}

function textOrBytes(bytes: Uint8Array): string | Uint8Array {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return copyBytes(bytes);
  }
}

/**
 * An attribute's value, or undefined if it has none. An `s` is a string if it is UTF-8, and otherwise bytes. A `type`
 * is its `DataType` number. A `shape` is an array with -1 for an unknown dimension, or null for an unknown rank.
 */
export function fromAttrValue(attr: AttrValue, options?: TensorOptions): PlainAttr | undefined {
  checkMessage(AttrValue, attr);
  const expand = (tensor: TensorProto): Tensor => fromTensorProto(tensor, options);
  const chosen = attr.value;
  switch (chosen.case) {
    case "s":
      return textOrBytes(chosen.value);
    case "shape":
      return shapeOf(chosen.value);
    case "tensor":
      return expand(chosen.value);
    case "placeholder":
      return { placeholder: chosen.value };
    case "list": {
      const { s, i, f, b, type, shape, tensor, func } = chosen.value;
      return [...s.map(textOrBytes), ...i, ...f, ...b, ...type, ...shape.map(shapeOf), ...tensor.map(expand), ...func];
    }
    default:
      return chosen.value;
  }
}
