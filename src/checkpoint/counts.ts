import { layouts } from "../tensor/dtypes.js";
import { countOf, sizesOf, widthOf } from "../tensor/stored.js";
import type { BundleIndex } from "./bundle-index.js";
import type { CheckpointTensor } from "./weights.js";

/** What `countWeights` gives. */
export interface WeightCounts {
  /** Every tensor that is stored, whatever it is for. */
  tensors: number;
  /** The elements of the numeric tensors. Strings and variants are left out. */
  values: number;
  /** What those values are stored in. */
  bytes: number;
}

/** To be shown with the counts, which are not the model's number of parameters. */
export const WHAT_IS_COUNTED =
  "every stored number, including optimizer state and any variable that is stored twice, as Keras 3 does";

/** Adds up a list of tensors. Filter it first to leave out an optimizer's state, or a variable that is stored twice. */
export function countWeights(tensors: readonly Pick<CheckpointTensor, "dtype" | "shape">[]): WeightCounts {
  const counts = { tensors: tensors.length, values: 0, bytes: 0 };
  for (const { dtype, shape } of tensors) {
    const layout = layouts[dtype];
    if (!layout) continue;
    counts.values += countOf(shape);
    counts.bytes += countOf(shape) * widthOf(layout);
  }
  return counts;
}

export function countIndex({ tensors }: BundleIndex): WeightCounts {
  return countWeights(Array.from(tensors.values(), ({ dtype, shape }) => ({ dtype, shape: sizesOf(shape) })));
}
