/**
 * Tensors as typed arrays.
 * @module tfproto/tensor
 */
export type { Tensor, TensorOf } from "./dtypes.js";
export { fromTensorProto, type TensorOptions } from "./from-proto.js";
export { summarizeTensor, type TensorStatistics } from "./statistics.js";
export { type TensorData, type TensorInput, type ToTensorOptions, toTensorProto } from "./to-proto.js";
