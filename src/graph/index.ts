/**
 * SavedModels and graphs: their functions, nodes, attributes and signatures.
 * @module tfproto/graph
 */

export { formatAttrValue } from "./attr-text.js";
export { type AttrInput, type AttrKind, fromAttrValue, type PlainAttr, toAttrValue } from "./attr-values.js";
export type { ModelMessage } from "./decode.js";
export {
  type Argument,
  countOps,
  describeFunction,
  type FunctionDetail,
  type FunctionNode,
  type FunctionSummary,
  listFunctions,
} from "./functions.js";
export { type Model, type ModelOptions, readModel } from "./model.js";
export { type GraphNode, listNodes, type NodeInput, parseNodeInput } from "./nodes.js";
export { listSignatures, type Signature, type SignatureTensor } from "./signatures.js";
