// Attributes, shapes and small constants as short text.
import type { AttrValue, NameAttrList } from "../gen/tensorflow/core/framework/attr_value_mini.js";
import type { TensorProto } from "../gen/tensorflow/core/framework/tensor_mini.js";
import type { TensorShapeProto } from "../gen/tensorflow/core/framework/tensor_shape_mini.js";
import { DataType } from "../gen/tensorflow/core/framework/types_mini.js";
import { dtypeName, type Tensor } from "../tensor/dtypes.js";
import { fromTensorProto } from "../tensor/from-proto.js";
import { compareText } from "../text/compare.js";
import { shortestFloat } from "../text/float.js";
import { shapeText } from "../text/shape.js";
import { DecodeError } from "../wire/errors.js";

/** Null for an unknown rank. An unknown dimension is -1. */
export function shapeOf(shape: TensorShapeProto | undefined): number[] | null {
  return shape?.unknownRank ? null : (shape?.dim.map(({ size }) => Number(size)) ?? []);
}

/** Some attributes hold whole encoded messages. */
const LONGEST_STRING = 200;

function escapeByte(byte: number): string {
  const char = String.fromCharCode(byte);
  return /[ -~]/.test(char) ? JSON.stringify(char).slice(1, -1) : `\\x${byte.toString(16).padStart(2, "0")}`;
}

/** Text is quoted as in JSON, and other bytes as in Python. `isCut` lets the last character be unfinished. */
function quote(bytes: Uint8Array, isCut: boolean): string {
  try {
    return JSON.stringify(new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes, { stream: isCut }));
  } catch {
    return `b"${Array.from(bytes, escapeByte).join("")}"`;
  }
}

function stringText(bytes: Uint8Array): string {
  if (bytes.length <= LONGEST_STRING) return quote(bytes, false);
  return `${quote(bytes.subarray(0, LONGEST_STRING), true)}… (${bytes.length} bytes)`;
}

function numberText(value: number | bigint): string {
  return Object.is(value, -0) ? "-0" : `${value}`;
}

function floatText(value: number): string {
  return numberText(shortestFloat(value));
}

function tensorText({ dtype, tensorShape }: TensorProto): string {
  return `${dtypeName(dtype)} ${shapeText(shapeOf(tensorShape))} tensor`;
}

/** A larger constant is shown by its dtype and shape alone. */
const MOST_SHOWN_ELEMENTS = 16;

function elementTexts({ dtype, data }: Tensor): string[] {
  if (dtype === DataType.DT_STRING) return data.map(stringText);
  if (dtype === DataType.DT_BOOL) return Array.from(data, (value) => `${value === 1}`);
  const texts =
    data instanceof Float32Array ? Array.from(data, floatText) : Array.from<number | bigint, string>(data, numberText);
  if (dtype !== DataType.DT_COMPLEX64 && dtype !== DataType.DT_COMPLEX128) return texts;
  return Array.from({ length: texts.length / 2 }, (_, i) => `${texts[2 * i]}+${texts[2 * i + 1]}j`.replace("+-", "-"));
}

function nest(texts: string[], [size, ...inner]: number[]): string {
  if (size === undefined) return texts[0];
  const step = texts.length / size;
  return `[${Array.from({ length: size }, (_, i) => nest(texts.slice(i * step, (i + 1) * step), inner)).join(", ")}]`;
}

/** TensorFlow's own limit. */
const MAX_RANK = 254;

/** A small tensor with its values, such as `DT_INT32 [2] = [3, 4]`. */
function constantText(proto: TensorProto): string {
  const shape = shapeOf(proto.tensorShape);
  if (!shape || shape.length > MAX_RANK) return tensorText(proto);
  const count = shape.reduce((product, size) => product * size, 1);
  if (count > MOST_SHOWN_ELEMENTS) return tensorText(proto);
  try {
    const texts = elementTexts(fromTensorProto(proto));
    return `${dtypeName(proto.dtype)} ${shapeText(shape)} = ${texts.length === 0 ? "[]" : nest(texts, shape)}`;
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    return `${tensorText(proto)} (${error.detail})`;
  }
}

function attrText({ value: chosen }: AttrValue, showTensor: typeof tensorText): string {
  switch (chosen.case) {
    case "s":
      return stringText(chosen.value);
    case "f":
      return floatText(chosen.value);
    case "type":
      return dtypeName(chosen.value);
    case "shape":
      return shapeText(shapeOf(chosen.value));
    case "tensor":
      return showTensor(chosen.value);
    case "func":
      return chosen.value.name;
    case "placeholder":
      return `$${chosen.value}`;
    case "list": {
      const { s, i, f, b, type, shape, tensor, func } = chosen.value;
      const shapes = shape.map(shapeOf).map(shapeText);
      const items = [
        s.map(stringText),
        i,
        f.map(floatText),
        b,
        type.map(dtypeName),
        shapes,
        tensor.map(showTensor),
        func.map(({ name }) => name),
      ];
      return `[${items.flat().join(", ")}]`;
    }
    default:
      return `${chosen.value ?? ""}`;
  }
}

/** An attribute as short text. A tensor shows its values only up to 16 of them, and a string its first 200 bytes. */
export function formatAttrValue(attr: AttrValue): string {
  return attrText(attr, constantText);
}

/** Each attribute as short text, in name order. By default a tensor shows no values. */
export function attrTexts(
  attrs: Record<string, AttrValue>,
  format = (attr: AttrValue): string => attrText(attr, tensorText),
): Record<string, string> {
  return Object.fromEntries(
    Object.keys(attrs)
      .sort(compareText)
      .map((name) => [name, format(attrs[name])]),
  );
}

/** The names of the functions that attributes refer to, at any depth. */
export function functionsIn(attrs: Record<string, AttrValue>): string[] {
  const references = Object.values(attrs).flatMap(({ value }): NameAttrList[] =>
    value.case === "func" ? [value.value] : value.case === "list" ? value.value.func : [],
  );
  return references.flatMap(({ name, attr }) => [name, ...functionsIn(attr)]);
}
