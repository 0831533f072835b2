import type { TensorInfo, TensorInfo_CompositeTensor } from "../gen/tensorflow/core/protobuf/meta_graph_mini.js";
import { TypeSpecProto_TypeSpecClass } from "../gen/tensorflow/core/protobuf/struct_mini.js";
import { dtypeName } from "../tensor/dtypes.js";
import { compareText } from "../text/compare.js";
import { describe } from "../wire/errors.js";
import { shapeOf } from "./attr-text.js";
import type { Model } from "./model.js";

/** A signature's input or output. */
export interface SignatureTensor {
  /** The key that callers use. */
  name: string;
  /** Absent for an ordinary, dense tensor. `composite` is any other type that is made of several tensors. */
  layout?: "ragged" | "sparse" | "composite";
  /** Such as `DT_FLOAT`. For a `composite` one, the dtypes of its parts, with commas between. */
  dtype: string;
  /** Null for an unknown rank. An unknown dimension is -1. */
  shape: number[] | null;
  /** The tensor in the graph, or null if it is not dense. */
  tensor: string | null;
}

/** One way to call a model. */
export interface Signature {
  name: string;
  method: string;
  inputs: SignatureTensor[];
  outputs: SignatureTensor[];
}

/** Stored as signatures, but only there for the loader. */
const NOT_SIGNATURES = ["__saved_model_init_op", "__saved_model_train_op"];

const COMPOSITE_LAYOUTS: Partial<Record<number, "ragged" | "sparse">> = /*@__PURE__*/ (() => ({
  [TypeSpecProto_TypeSpecClass.RAGGED_TENSOR_SPEC]: "ragged" as const,
  [TypeSpecProto_TypeSpecClass.SPARSE_TENSOR_SPEC]: "sparse" as const,
}))();

function inNameOrder<Value>(map: Record<string, Value>): [string, Value][] {
  return Object.entries(map).sort((a, b) => compareText(a[0], b[0]));
}

type TensorType = Pick<SignatureTensor, "dtype" | "shape" | "layout">;

function compositeType({ typeSpec, components }: TensorInfo_CompositeTensor): TensorType {
  const layout = COMPOSITE_LAYOUTS[typeSpec?.typeSpecClass ?? 0];
  // The state of a ragged or a sparse tensor's spec is a tuple that starts with its shape and its dtype.
  const state = typeSpec?.typeState?.kind;
  const [shape, dtype] = state?.case === "tupleValue" ? state.value.values.map(({ kind }) => kind) : [];
  if (layout && shape?.case === "tensorShapeValue" && dtype?.case === "tensorDtypeValue") {
    return { dtype: dtypeName(dtype.value), shape: shapeOf(shape.value), layout };
  }
  const dtypes = new Set(components.map((component) => dtypeName(component.dtype)));
  return { dtype: [...dtypes].join(", "), shape: null, layout: layout ?? "composite" };
}

function typeOf({ dtype, tensorShape, encoding }: TensorInfo): TensorType {
  if (encoding.case === "compositeTensor") return compositeType(encoding.value);
  const type = { dtype: dtypeName(dtype), shape: shapeOf(tensorShape) };
  return encoding.case === "cooSparse" ? { ...type, layout: "sparse" } : type;
}

function tensorsOf(infos: Record<string, TensorInfo>): SignatureTensor[] {
  return inNameOrder(infos).map(([name, info]) => ({
    name,
    ...typeOf(info),
    tensor: info.encoding.case === "name" ? info.encoding.value : null,
  }));
}

/** Such as `DT_FLOAT` or `ragged DT_FLOAT`. */
export function signatureTypeText({ layout, dtype }: SignatureTensor): string {
  return layout ? `${layout} ${dtype}` : dtype;
}

/** The model's signatures, in name order. A bare GraphDef has none. */
export function listSignatures(model: Pick<Model, "metaGraph">): Signature[] {
  if (!Object.hasOwn(model ?? {}, "metaGraph"))
    throw new TypeError(`expected what readModel gives, got ${describe(model)}`);
  return inNameOrder(model.metaGraph?.signatureDef ?? {})
    .filter(([name]) => !NOT_SIGNATURES.includes(name))
    .map(([name, { methodName, inputs, outputs }]) => ({
      name,
      method: methodName,
      inputs: tensorsOf(inputs),
      outputs: tensorsOf(outputs),
    }));
}
