// Chooses the kind of each feature that no spec names, from all of its values.
import { type Kind, labelOf, type Rules } from "../spec.js";
import type { RowRules } from "./row-spec.js";
import { badRow, type GuessedKind, type PlainRow, type PlainValue, quote, widen } from "./values.js";

/** The kinds of the features, or those of the feature lists. */
export class SectionKinds {
  /** A feature that has had no value yet has no kind. */
  readonly guessed = new Map<string, GuessedKind | undefined>();

  constructor(readonly rules: Rules) {}

  observe(name: string, values: readonly PlainValue[]): void {
    if (!this.rules.has(name)) this.guessed.set(name, widen(this.guessed.get(name), values));
  }

  /** The kind to write these values in. Once a feature has been written in one, it keeps it. */
  settle(name: string, values: readonly PlainValue[]): Kind | undefined {
    const rule = this.rules.get(name);
    if (rule) return rule.kind;
    const kind = this.guessed.get(name);
    if (kind !== undefined && widen(kind, values) === kind) return kind;
    // Text holds any value, since text and other bytes are one kind in an Example.
    const isNumber = kind === "int64" || kind === "float";
    const misfit = isNumber ? values.find((value) => widen(kind, [value]) !== kind) : undefined;
    if (misfit !== undefined) {
      const fault = `has ${quote(misfit)}, but the rows before it made it ${kind}`;
      throw badRow(`${labelOf(name)} ${fault}; give its kind in a spec`);
    }
    this.observe(name, values);
    return this.guessed.get(name);
  }
}

/** A kind that was chosen, to be shown to the user. */
export interface ChosenKind {
  readonly name: string;
  readonly isSequence: boolean;
  /** Undefined if the feature has only empty lists. */
  readonly kind: GuessedKind | undefined;
}

/**
 * The kinds of a file's features. Observe every row before converting any. A pipe cannot be read twice, so there
 * observe the first rows; converting a later one then fails if it needs another kind.
 */
export class ColumnKinds {
  readonly features: SectionKinds;
  readonly featureLists: SectionKinds;
  /** Whether the spec or an observed row is that of a SequenceExample. */
  isSequence: boolean;

  constructor(rules: RowRules) {
    this.features = new SectionKinds(rules.features);
    this.featureLists = new SectionKinds(rules.featureLists);
    this.isSequence = rules.isSequence;
  }

  observe({ features, featureLists }: PlainRow): void {
    for (const [name, values] of features) this.features.observe(name, values);
    for (const [name, steps] of featureLists ?? []) this.featureLists.observe(name, steps.flat());
    this.isSequence ||= featureLists !== undefined;
  }

  /** The kinds of the features that the spec does not name, in the order in which they first came. */
  chosen(): ChosenKind[] {
    return [
      ...Array.from(this.features.guessed, ([name, kind]) => ({ name, isSequence: false, kind })),
      ...Array.from(this.featureLists.guessed, ([name, kind]) => ({ name, isSequence: true, kind })),
    ];
  }
}
