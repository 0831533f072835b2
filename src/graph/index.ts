/**
 * SavedModels and graphs: their functions, signatures and ops.
 * @module tfproto/graph
 */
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
export { listSignatures, type Signature, type SignatureTensor } from "./signatures.js";
