// A frozen graph has no checkpoint: its weights are its constants.
import type { GraphDef } from "../gen/tensorflow/core/framework/graph_decode.js";
import type { NodeDef } from "../gen/tensorflow/core/framework/node_def_decode.js";
import { TensorProto } from "../gen/tensorflow/core/framework/tensor_mini.js";
import { type WarningOptions, warnOfLoss } from "../io/warning.js";
import { layouts } from "../tensor/dtypes.js";
import { fromTensorProto, readStored } from "../tensor/from-proto.js";
import { bytesOver, knownShape, malformed, maxTensorBytesOf, sizesOf, type TensorOptions } from "../tensor/stored.js";
import { refuse } from "../wire/errors.js";
import { nameTensor, type ReadTensorOptions, unknownKeyError, type Weights } from "./weights.js";

const VARIABLE_OPS = ["VarHandleOp", "VariableV2", "Variable"];

function constantsOf(graph: GraphDef): Map<string, TensorProto> {
  const constants = new Map<string, TensorProto>();
  const add = (nodes: NodeDef[], suffix: string): void => {
    for (const { name, op, attr } of nodes) {
      const value = attr.value?.value;
      if ((op !== "Const" && op !== "HostConst") || value?.case !== "tensor") continue;
      if (constants.has(name + suffix)) throw malformed(`the graph has two constants named ${name}${suffix}`);
      constants.set(name + suffix, value.value);
    }
  };
  add(graph.node, "");
  for (const { signature, nodeDef } of graph.library?.function ?? []) add(nodeDef, `@${signature?.name}`);
  return constants;
}

function bytesOf(proto: TensorProto, options: TensorOptions): Uint8Array<ArrayBuffer> {
  const layout = layouts[proto.dtype];
  if (!layout) return TensorProto.toBinary(proto);
  const numbers = readStored(proto, layout, knownShape(proto.tensorShape), maxTensorBytesOf(options));
  return bytesOver(numbers, proto.dtype, layout);
}

/**
 * The constants of a graph, such as `readModel` gives, to be read as a checkpoint's tensors are. A key is the
 * node's name, or `NODE@FUNCTION` for a node in a function. If the graph has variables too, their absence is a loss,
 * which `onWarning` accepts.
 */
export function graphWeights(graph: GraphDef, options?: TensorOptions & WarningOptions): Weights {
  if (graph?.$typeName !== "tensorflow.GraphDef") refuse("a GraphDef, such as a model's graph", graph);
  const defaultMaxBytes = maxTensorBytesOf(options);
  const constants = constantsOf(graph);
  if (graph.node.some(({ op }) => VARIABLE_OPS.includes(op))) {
    const message = "these are only the graph's constants; it also has variables, whose values are in a checkpoint";
    warnOfLoss(options, { code: "left-out", message });
  }
  const tensors = Array.from(constants, ([key, { dtype, tensorShape }]) => ({
    key,
    name: key,
    dtype,
    shape: sizesOf(tensorShape),
  }));

  function readWith<Result>(
    reader: (proto: TensorProto, options: TensorOptions) => Result,
    key: string,
    { signal, maxTensorBytes = defaultMaxBytes }: ReadTensorOptions = {},
  ): Result {
    signal?.throwIfAborted();
    const proto = constants.get(key);
    if (!proto) throw unknownKeyError(key, tensors);
    try {
      return reader(proto, { maxTensorBytes });
    } catch (error) {
      throw nameTensor(error, key, signal);
    }
  }
  return {
    tensors,
    read: async (key, readOptions) => readWith(fromTensorProto, key, readOptions),
    readBytes: async (key, readOptions) => readWith(bytesOf, key, readOptions),
  };
}
