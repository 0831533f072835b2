import { DataType } from "../gen/tensorflow/core/framework/types_decode.js";
import { layouts } from "../tensor/dtypes.js";
import { compareNumbers, compareStrings, sameBytes, type ValueDifference } from "./differences.js";
import { OBJECT_GRAPH_KEY } from "./names.js";
import { pairTensors, type TensorPair } from "./pairing.js";
import { type CheckpointTensor, checkWeights, type Weights, type WeightsOptions } from "./weights.js";

/** A tensor that differs between two sets of weights. The measures are there only for a change of `values`. */
export interface WeightChange extends TensorPair, Partial<ValueDifference> {
  /** `shape` is given when the shape and the dtype both differ. */
  readonly change: "added" | "removed" | "shape" | "dtype" | "values";
}

function listedChange({ before, after }: TensorPair): WeightChange["change"] | undefined {
  if (!before) return "added";
  if (!after) return "removed";
  if (`${before.shape}` !== `${after.shape}`) return "shape";
  return before.dtype === after.dtype ? undefined : "dtype";
}

async function compareValues(
  before: Weights,
  after: Weights,
  pair: TensorPair,
  options: WeightsOptions | undefined,
): Promise<ValueDifference | undefined> {
  const [{ key, dtype }, { key: afterKey }] = [pair.before, pair.after] as CheckpointTensor[];
  if (dtype === DataType.DT_STRING) {
    const [a, b] = await Promise.all([before.read(key, options), after.read(afterKey, options)]);
    return compareStrings(a.data as Uint8Array[], b.data as Uint8Array[]);
  }
  const [a, b] = await Promise.all([before.readBytes(key, options), after.readBytes(afterKey, options)]);
  const layout = layouts[dtype];
  if (layout) return compareNumbers(a, b, dtype, layout);
  return sameBytes(a, b) ? undefined : { differing: undefined, nonFinite: undefined, maxDifference: undefined };
}

/**
 * Gives the tensors that differ. Values are compared by their bits, so 0 differs from −0 and a NaN
 * equals itself. A tensor that cannot be read hides no other: an `AggregateError` comes after all the changes.
 */
export async function* compareWeights(
  before: Weights,
  after: Weights,
  options?: WeightsOptions,
): AsyncIterableIterator<WeightChange> {
  const isPicked = (tensor: CheckpointTensor | undefined): boolean => !!tensor && (options?.filter?.(tensor) ?? true);
  const errors: Error[] = [];
  for (const pair of pairTensors(checkWeights(before).tensors, checkWeights(after).tensors)) {
    options?.signal?.throwIfAborted();
    // The object graph holds no weights, and has every name and the order of `_all_variables` in it.
    if (pair.key === OBJECT_GRAPH_KEY) continue;
    if (!isPicked(pair.before) && !isPicked(pair.after)) continue;
    const change = listedChange(pair);
    if (change) {
      yield { ...pair, change };
      continue;
    }
    const difference = await compareValues(before, after, pair, options).catch((error) => {
      options?.signal?.throwIfAborted();
      errors.push(error);
    });
    if (difference) yield { ...pair, change: "values", ...difference };
  }
  if (errors.length > 0) {
    throw new AggregateError(errors, `${errors.length} of the tensors could not be compared; ${errors[0].message}`);
  }
}

/** Of two changes, the one whose float values moved more. Integers, such as a step counter, are no weights and never win. */
export function largerMove(largest: WeightChange | undefined, next: WeightChange): WeightChange | undefined {
  const isFloat = next.before !== undefined && layouts[next.before.dtype]?.range === undefined;
  return isFloat && (next.maxDifference ?? 0) > (largest?.maxDifference ?? 0) ? next : largest;
}
