import { DataType } from "../gen/tensorflow/core/framework/types_decode.js";
import { layouts } from "../tensor/dtypes.js";
import { compareNumbers, compareStrings, sameBytes, type ValueDifference } from "./differences.js";
import { type CheckpointTensor, checkWeights, type Weights, type WeightsOptions } from "./weights.js";

/** A tensor that differs between two sets of weights. The measures are there only for a change of `values`. */
export interface WeightChange extends Partial<ValueDifference> {
  readonly key: string;
  /** `shape` is given when the shape and the dtype both differ. */
  readonly change: "added" | "removed" | "shape" | "dtype" | "values";
  /** Undefined if the tensor was added. */
  readonly before: CheckpointTensor | undefined;
  /** Undefined if the tensor was removed. */
  readonly after: CheckpointTensor | undefined;
}

type Pair = Pick<WeightChange, "key" | "before" | "after">;

function pairUp(before: Weights, after: Weights): Pair[] {
  const pairs = new Map<string, Pair>();
  for (const tensor of before.tensors) pairs.set(tensor.key, { key: tensor.key, before: tensor, after: undefined });
  for (const tensor of after.tensors) {
    pairs.set(tensor.key, { key: tensor.key, before: pairs.get(tensor.key)?.before, after: tensor });
  }
  return [...pairs.values()];
}

function listedChange({ before, after }: Pair): WeightChange["change"] | undefined {
  if (!before) return "added";
  if (!after) return "removed";
  if (`${before.shape}` !== `${after.shape}`) return "shape";
  return before.dtype === after.dtype ? undefined : "dtype";
}

async function compareValues(
  before: Weights,
  after: Weights,
  { key, dtype }: CheckpointTensor,
  options: WeightsOptions | undefined,
): Promise<ValueDifference | undefined> {
  if (dtype === DataType.DT_STRING) {
    const [a, b] = await Promise.all([before.read(key, options), after.read(key, options)]);
    return compareStrings(a.data as Uint8Array[], b.data as Uint8Array[]);
  }
  const [a, b] = await Promise.all([before.readBytes(key, options), after.readBytes(key, options)]);
  const layout = layouts[dtype];
  if (layout) return compareNumbers(a, b, dtype, layout);
  return sameBytes(a, b) ? undefined : { differing: undefined, nonFinite: undefined, maxDifference: undefined };
}

/**
 * Gives the tensors that differ, matched by key. Values are compared by their bits, so 0 differs from −0 and a NaN
 * equals itself. A tensor that cannot be read hides no other: an `AggregateError` comes after all the changes.
 */
export async function* compareWeights(
  before: Weights,
  after: Weights,
  options?: WeightsOptions,
): AsyncIterableIterator<WeightChange> {
  const isPicked = (tensor: CheckpointTensor | undefined): boolean => !!tensor && (options?.filter?.(tensor) ?? true);
  const errors: Error[] = [];
  for (const pair of pairUp(checkWeights(before), checkWeights(after))) {
    options?.signal?.throwIfAborted();
    if (!isPicked(pair.before) && !isPicked(pair.after)) continue;
    const change = listedChange(pair);
    if (change) {
      yield { ...pair, change };
      continue;
    }
    const difference = await compareValues(before, after, pair.before as CheckpointTensor, options).catch((error) => {
      options?.signal?.throwIfAborted();
      errors.push(error);
    });
    if (difference) yield { ...pair, change: "values", ...difference };
  }
  if (errors.length > 0) {
    throw new AggregateError(errors, `${errors.length} of the tensors could not be compared; ${errors[0].message}`);
  }
}
