// Messages that are saved alone or in a stream, but make no kind of file of their own.
import { allPass, isName } from "../../fit/fit.js";
import { TensorMetadata } from "../../gen/tensorflow/compiler/tf2xla/host_compute_metadata_mini.js";
import { FunctionDef } from "../../gen/tensorflow/core/framework/function_mini.js";
import { NodeDef_ExperimentalDebugInfo } from "../../gen/tensorflow/core/framework/node_def_mini.js";
import { TensorProto } from "../../gen/tensorflow/core/framework/tensor_mini.js";
import { GraphExecutionTrace } from "../../gen/tensorflow/core/protobuf/debug_event_mini.js";
import { OpMetadata } from "../../gen/xla/xla_data_mini.js";
import { type Kind, type KnownType, sureIf } from "./contract.js";

const trace: KnownType<GraphExecutionTrace> = {
  type: GraphExecutionTrace,
  weigh: ({ tfdbgContextId, opName, tensorDebugMode, tensorProto }) =>
    sureIf(
      isName(tfdbgContextId) && isName(opName) && tensorDebugMode > 0 && (tensorProto?.dtype ?? 0) > 0,
      isName(opName),
    ),
};

const functionDef: KnownType<FunctionDef> = {
  type: FunctionDef,
  weigh: ({ signature, nodeDef }) =>
    sureIf(isName(signature?.name) && allPass(nodeDef, ({ name, op }) => isName(name) && isName(op))),
};

const tensor: KnownType<TensorProto> = {
  type: TensorProto,
  weigh: ({ dtype, tensorShape }) => sureIf(false, dtype > 0 && tensorShape !== undefined),
};

const tensorMetadata: KnownType<TensorMetadata> = {
  type: TensorMetadata,
  weigh: ({ type, shape }) => sureIf(false, type > 0 && shape !== undefined),
};

const opMetadata: KnownType<OpMetadata> = {
  type: OpMetadata,
  weigh: ({ opType, opName }) => sureIf(false, isName(opType) || isName(opName)),
};

const originalNames: KnownType<NodeDef_ExperimentalDebugInfo> = {
  type: NodeDef_ExperimentalDebugInfo,
  weigh: ({ originalNodeNames }) => sureIf(false, isName(originalNodeNames[0])),
};

export const messages: Kind<"messages"> = {
  name: "messages",
  types: [trace, functionDef, tensor, tensorMetadata, opMetadata, originalNames],
};
