import type { TensorInfo } from "../gen/tensorflow/core/protobuf/meta_graph_mini.js";
import { dtypeName } from "../tensor/dtypes.js";
import { compareText } from "../text/compare.js";
import { describe } from "../wire/errors.js";
import { shapeOf } from "./attr-text.js";
import type { Model } from "./model.js";

/** A signature's input or output. */
export interface SignatureTensor {
  /** The key that callers use. */
  name: string;
  /** Such as `DT_FLOAT`. */
  dtype: string;
  /** Null for an unknown rank. An unknown dimension is -1. */
  shape: number[] | null;
  /** The tensor in the graph, or null for a sparse or composite one. */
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

function inNameOrder<Value>(map: Record<string, Value>): [string, Value][] {
  return Object.entries(map).sort((a, b) => compareText(a[0], b[0]));
}

function tensorsOf(infos: Record<string, TensorInfo>): SignatureTensor[] {
  return inNameOrder(infos).map(([name, { dtype, tensorShape, encoding }]) => ({
    name,
    dtype: dtypeName(dtype),
    shape: encoding.case === "compositeTensor" && !tensorShape ? null : shapeOf(tensorShape),
    tensor: encoding.case === "name" ? encoding.value : null,
  }));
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
