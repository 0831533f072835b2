// From what a caller gives to the tensors of a request.
import { Example, SequenceExample } from "../gen/tensorflow/core/example/example_mini.js";
import type { TensorProto } from "../gen/tensorflow/core/framework/tensor_mini.js";
import { DataType } from "../gen/tensorflow/core/framework/types_mini.js";
import type { TensorInfo } from "../gen/tensorflow/core/protobuf/meta_graph_mini.js";
import { shapeOf } from "../graph/attr-text.js";
import type { MiniClass } from "../message/mini-class.js";
import { dtypeName } from "../tensor/dtypes.js";
import { type TensorData, type TensorInput, toTensorProtoView } from "../tensor/to-proto.js";
import { shapeText } from "../text/shape.js";

/** A value, a typed array, an Example, or arrays of them to any depth. For a string input, a `Uint8Array` is one string. */
export type PredictData = TensorData | Example | SequenceExample | readonly PredictData[];

/** One input of a prediction: bare data, or data with its shape or its dtype. */
export type PredictInput = PredictData | StatedInput;

interface StatedInput extends Omit<TensorInput, "data"> {
  readonly data: PredictData;
}

const EXAMPLE_CLASSES = [Example, SequenceExample] as MiniClass[];

function asStated(input: PredictInput): StatedInput {
  return typeof input === "object" && input !== null && "data" in input ? input : { data: input };
}

export function statesDtype(input: PredictInput): boolean {
  return asStated(input).dtype !== undefined;
}

/** Whether the signature decides its shape. */
export function lacksShape(input: PredictInput): boolean {
  const { shape, data } = asStated(input);
  return shape === undefined && ArrayBuffer.isView(data);
}

/** The class of an Example or a SequenceExample. */
function exampleClassOf(data: PredictData): MiniClass | undefined {
  const typeName = (data as Example | SequenceExample | undefined)?.$typeName;
  return typeName === undefined ? undefined : EXAMPLE_CLASSES.find((type) => type.typeName === typeName);
}

function copyData(data: PredictData): PredictData {
  if (typeof data !== "object") return data;
  if (Array.isArray(data)) return data.map(copyData);
  // A Buffer's own `slice` makes no copy. This one serves every typed array.
  if (ArrayBuffer.isView(data) && "length" in data) return Uint8Array.prototype.slice.call(data);
  return (exampleClassOf(data)?.clone(data as Example) as Example | undefined) ?? data;
}

/** An input is encoded later, and perhaps twice, when its caller may have filled its array with the next one. */
export function copyInput(input: PredictInput): PredictInput {
  const stated = asStated(input);
  const { shape, data } = stated;
  return { ...stated, ...(Array.isArray(shape) && { shape: [...shape] }), data: copyData(data) };
}

function serializeExamples(data: PredictData): TensorData {
  if (Array.isArray(data)) return data.map(serializeExamples);
  return exampleClassOf(data)?.toBinary(data as Example) ?? (data as TensorData);
}

/** A typed array has no shape of its own. It takes the signature's, if its length leaves only one way to fill that. */
function shapeToFill(data: TensorData, dtype: DataType, wanted: number[] | null): number[] | undefined {
  if (!ArrayBuffer.isView(data) || dtype === DataType.DT_STRING || !wanted) return undefined;
  const isComplex = dtype === DataType.DT_COMPLEX64 || dtype === DataType.DT_COMPLEX128;
  const count = (data as Uint8Array).length / (isComplex ? 2 : 1);
  const fixed = wanted.filter((size) => size >= 0);
  const freeSize = count / fixed.reduce((product, size) => product * size, 1);
  const freeAxes = wanted.length - fixed.length;
  if (freeAxes > 1) throw new RangeError("a typed array does not say its shape; give { shape, data }");
  const fills = freeAxes === 0 ? freeSize === 1 : Number.isInteger(freeSize);
  return fills ? wanted.map((size) => (size < 0 ? freeSize : size)) : undefined;
}

function checkShape(shape: number[], wanted: number[]): void {
  if (shape.length === wanted.length && wanted.every((size, axis) => size < 0 || size === shape[axis])) return;
  // The server leaves a shape to the graph, which may well take this one.
  const advice = "to send it anyway, give every input as { dtype, data }";
  throw new RangeError(`its shape is ${shapeText(shape)}, and must be ${shapeText(wanted)} (${advice})`);
}

/** With no `info`, the input must state its dtype. */
export function toInputTensor(input: PredictInput, info?: TensorInfo): TensorProto {
  const stated = asStated(input);
  if (info && info.encoding.case !== "name")
    throw new TypeError("it is a sparse or composite tensor, which a prediction cannot send");
  const dtype = (stated.dtype ?? info?.dtype) as DataType;
  if (info && dtype !== info.dtype)
    throw new TypeError(`its dtype is ${dtypeName(dtype)}, and must be ${dtypeName(info.dtype)}`);
  const data = dtype === DataType.DT_STRING ? serializeExamples(stated.data) : (stated.data as TensorData);
  const wanted = info?.tensorShape ? shapeOf(info.tensorShape) : null;
  const tensor = toTensorProtoView({ dtype, shape: stated.shape ?? shapeToFill(data, dtype, wanted), data });
  if (wanted) checkShape(shapeOf(tensor.tensorShape) ?? [], wanted);
  return tensor;
}
