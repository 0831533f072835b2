// Keeps only the features that the user asked for.

import { isSequenceSpec, type RowSpec } from "../../example/rows/row-spec.js";
import type { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";

export class FeaturePicker {
  /** Every name that was asked about, wanted or not, in the order in which they first came. */
  readonly seen = new Set<string>();
  readonly #picked: ReadonlySet<string> | undefined;

  /** With no names, every feature is wanted. */
  constructor(names: readonly string[] | undefined) {
    this.#picked = names && new Set(names);
  }

  readonly wants = (name: string): boolean => {
    this.seen.add(name);
    return this.#picked?.has(name) ?? true;
  };

  /** The names that were picked, and that no row has had. */
  unseen(): string[] {
    return [...(this.#picked ?? [])].filter((name) => !this.seen.has(name));
  }

  /** Removes the other features from an Example, and the other feature lists too from a SequenceExample. */
  prune(example: Example | SequenceExample): void {
    const maps =
      example.$typeName === "tensorflow.Example"
        ? [example.features?.feature]
        : [example.context?.feature, example.featureLists?.featureList];
    for (const map of maps) for (const name in map) if (!this.wants(name)) delete map[name];
  }

  /** The part of a spec that concerns the wanted features, so that the others are not missed. */
  narrow(spec: RowSpec | undefined): RowSpec | undefined {
    const picked = this.#picked;
    if (!picked || !spec) return spec;
    const keep = <Part extends object>(part: Part): Part =>
      Object.fromEntries(Object.entries(part).filter(([name]) => picked.has(name))) as Part;
    if (!isSequenceSpec(spec)) return keep(spec);
    return { context: keep(spec.context ?? {}), featureLists: keep(spec.featureLists ?? {}) };
  }
}
