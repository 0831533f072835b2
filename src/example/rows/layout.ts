// Which features a file's rows show, in what order, and which of them are lists.
import type { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";
import { type Rules, valuesOf } from "../spec.js";
import { featureListsOf, featuresOf } from "./from-example.js";
import { type RowSpec, rowRulesOf } from "./row-spec.js";
import type { PlainRow } from "./values.js";

export interface LayoutOptions {
  /** The only features to show, in this order. By default all are, in the order of their names. */
  readonly features?: readonly string[] | undefined;
  /** Says which of its features are lists. */
  readonly spec?: RowSpec | undefined;
}

/** A name to show, and where it is among a row's names. */
interface ShownName {
  readonly name: string;
  /** The name in JSON. */
  readonly key: string;
  readonly at: number;
}

/** The layout of the features, or that of the feature lists. */
class Section {
  /** Each name that was observed, and whether it ever had more or less than one value. */
  readonly #observed = new Map<string, boolean>();
  /** The latest row's names, which the next one mostly has too. */
  #latest: { names: readonly string[]; shown: ShownName[] } = { names: [], shown: [] };

  constructor(
    readonly rules: Rules,
    private readonly picked: readonly string[] | undefined,
  ) {}

  observe(name: string, isList: boolean): void {
    if (isList || !this.#observed.has(name)) this.#observed.set(name, isList);
  }

  /** The names that the picked features, the spec and the observed records give. */
  allNames(): readonly string[] {
    return this.picked ?? [...new Set([...this.rules.keys(), ...[...this.#observed.keys()].sort()])];
  }

  /** Which of one row's names to show, in order. */
  show(names: readonly string[]): ShownName[] {
    const latest = this.#latest;
    if (names.length === latest.names.length && names.every((name, at) => name === latest.names[at]))
      return latest.shown;
    const places = new Map(names.map((name, at) => [name, at]));
    const ordered = this.picked?.filter((name) => places.has(name)) ?? names.toSorted();
    const shown = ordered.map((name) => ({ name, key: JSON.stringify(name), at: places.get(name) as number }));
    this.#latest = { names, shown };
    return shown;
  }

  /** Whether even a single value is written as a list. */
  isList(name: string): boolean {
    const rule = this.rules.get(name);
    return rule ? !rule.isScalar : (this.#observed.get(name) ?? false);
  }
}

/** Learns from a file's records, so that a feature has one shape in all of its rows. */
export class RowLayout {
  readonly features: Section;
  readonly featureLists: Section;

  constructor({ features, spec }: LayoutOptions = {}) {
    const rules = rowRulesOf(spec);
    this.features = new Section(rules.features, features);
    this.featureLists = new Section(rules.featureLists, features);
  }

  observe({ names, cells, featureLists }: PlainRow): void {
    for (let at = 0; at < names.length; at++) this.features.observe(names[at], Array.isArray(cells[at]));
    for (const [name, steps] of featureLists ?? []) this.featureLists.observe(name, steps.some(Array.isArray));
  }

  /** Refuses a record with a feature that does not fit the spec. */
  check(example: Example | SequenceExample): void {
    const [features, lists] = [featuresOf(example), featureListsOf(example)];
    for (const [name, rule] of this.features.rules) if (Object.hasOwn(features, name)) valuesOf(rule, features[name]);
    for (const [name, rule] of this.featureLists.rules) {
      if (Object.hasOwn(lists, name)) for (const step of lists[name].feature) valuesOf(rule, step);
    }
  }
}
