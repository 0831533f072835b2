/**
 * The weights in checkpoints, SavedModels and frozen graphs.
 * @module tfproto/checkpoint
 */
export type { IndexOptions } from "./bundle-index.js";
export { graphWeights } from "./constants.js";
export { countWeights, type WeightCounts } from "./counts.js";
export { type Checkpoint, type CheckpointOptions, openCheckpoint } from "./open.js";
export { type SafetensorsOptions, type SafetensorsResult, writeSafetensors } from "./safetensors.js";
export { measureTensor } from "./statistics.js";
export type { CheckpointTensor, ReadTensorOptions, Weights, WeightsOptions } from "./weights.js";
