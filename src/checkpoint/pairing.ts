// Which tensor of one set of weights is which of another. A key says so, except in Keras 3's `_all_variables`, which
// lists a model's variables once more in an order that differs from one export to the next.
import type { CheckpointTensor } from "./weights.js";

export interface TensorPair {
  /** The key in the first set, or in the second if the tensor was added. */
  readonly key: string;
  /** Undefined if the tensor was added. */
  readonly before: CheckpointTensor | undefined;
  /** Undefined if the tensor was removed. */
  readonly after: CheckpointTensor | undefined;
}

/** What a checkpoint knows of a tensor without reading it, beyond what it lists. */
interface Marks {
  /** The variable's own name, or "". */
  readonly ownName: string;
  readonly checksum: number;
}

const UNORDERED_KEY = /(^|\/)_all_variables\/\d+\//;

const marksByTensor = /*@__PURE__*/ new WeakMap<CheckpointTensor, Marks>();

export function markTensor(tensor: CheckpointTensor, marks: Marks): CheckpointTensor {
  marksByTensor.set(tensor, marks);
  return tensor;
}

function ownNameOf(tensor: CheckpointTensor): string {
  return marksByTensor.get(tensor)?.ownName ?? "";
}

function contentOf(tensor: CheckpointTensor): string {
  return `${tensor.dtype} [${tensor.shape}] ${marksByTensor.get(tensor)?.checksum}`;
}

function nameAndContentOf(tensor: CheckpointTensor): string {
  return `${contentOf(tensor)} ${ownNameOf(tensor)}`;
}

/** Tensors with the same label are the same variable. One with no label is not matched by it. */
type Label = (tensor: CheckpointTensor) => string | undefined;

/** Matches each tensor of `from` with the first free one of `to` that has its label. */
function match(
  from: readonly CheckpointTensor[],
  to: readonly CheckpointTensor[],
  label: Label,
): Map<CheckpointTensor, CheckpointTensor> {
  const free = new Map<string | undefined, CheckpointTensor[]>();
  for (const tensor of [...to].reverse()) {
    const text = label(tensor);
    if (text !== undefined && !free.has(text)) free.set(text, []);
    free.get(text)?.push(tensor);
  }
  const matches = new Map<CheckpointTensor, CheckpointTensor>();
  for (const tensor of from) {
    const partner = free.get(label(tensor))?.pop();
    if (partner) matches.set(tensor, partner);
  }
  return matches;
}

function isUnordered({ key }: CheckpointTensor): boolean {
  return UNORDERED_KEY.test(key);
}

/** For each unordered tensor that is a copy of another, that other. */
function originalsIn(tensors: readonly CheckpointTensor[]): Map<CheckpointTensor, CheckpointTensor> {
  const ordered = tensors.filter((tensor) => !isUnordered(tensor));
  return match(tensors.filter(isUnordered), ordered, nameAndContentOf);
}

/** Every tensor of both sets, in the order of the first, and then those that were added. */
export function pairTensors(before: readonly CheckpointTensor[], after: readonly CheckpointTensor[]): TensorPair[] {
  const originals = new Map([...originalsIn(before), ...originalsIn(after)]);
  const ifUnordered =
    (label: Label): Label =>
    (tensor) =>
      isUnordered(tensor) ? label(tensor) : undefined;
  // The surest first. Own names come late, since they repeat, and Keras renames a model's variables when it loads it.
  const labels: Label[] = [
    (tensor) => (isUnordered(tensor) ? undefined : tensor.key),
    (tensor) => originals.get(tensor)?.key,
    ifUnordered(nameAndContentOf),
    ifUnordered((tensor) => `[${tensor.shape}] ${ownNameOf(tensor)}`),
    ifUnordered(contentOf),
    ifUnordered((tensor) => ownNameOf(tensor) || undefined),
  ];
  const partners = new Map<CheckpointTensor, CheckpointTensor>();
  const added = new Set(after);
  for (const label of labels) {
    const unmatched = before.filter((tensor) => !partners.has(tensor));
    for (const [tensor, partner] of match(unmatched, [...added], label)) {
      partners.set(tensor, partner);
      added.delete(partner);
    }
  }
  return [
    ...before.map((tensor) => ({ key: tensor.key, before: tensor, after: partners.get(tensor) })),
    ...Array.from(added, (tensor) => ({ key: tensor.key, before: undefined, after: tensor })),
  ];
}
