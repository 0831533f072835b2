import { layouts } from "../tensor/dtypes.js";
import { summarizeTensor, type TensorStatistics } from "../tensor/statistics.js";
import type { CheckpointTensor, ReadTensorOptions, Weights } from "./weights.js";

/** Reads a tensor and gives its statistics. One that holds no numbers gives undefined, but is verified all the same. */
export async function measureTensor(
  weights: Weights,
  { key, dtype }: CheckpointTensor,
  options?: ReadTensorOptions,
): Promise<TensorStatistics | undefined> {
  if (layouts[dtype]) return summarizeTensor(await weights.read(key, options));
  await weights.readBytes(key, options);
  return undefined;
}
