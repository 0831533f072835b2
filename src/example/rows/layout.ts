// Which features a file's rows show, in what order, and which of them are lists.
import type { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";
import type { Feature, FeatureList } from "../../gen/tensorflow/core/example/feature_mini.js";
import { type Rules, valuesOf } from "../spec.js";
import { type RowSpec, rowRulesOf } from "./row-spec.js";

export interface LayoutOptions {
  /** The only features to show, in this order. By default all are, in the order of their names. */
  readonly features?: readonly string[] | undefined;
  /** Says which of its features are lists, and refuses a record that does not fit it. */
  readonly spec?: RowSpec | undefined;
}

/** The features of an Example, or the context of a SequenceExample. */
export function featuresOf(example: Example | SequenceExample): Record<string, Feature> {
  return (example.$typeName === "tensorflow.Example" ? example.features : example.context)?.feature ?? {};
}

export function featureListsOf(example: Example | SequenceExample): Record<string, FeatureList> {
  return (example.$typeName === "tensorflow.SequenceExample" && example.featureLists?.featureList) || {};
}

/** The layout of the features, or that of the feature lists. */
class Section {
  /** Each name that was observed, and whether it ever had more or less than one value. */
  readonly #observed = new Map<string, boolean>();
  /** The observed names in order, once they are asked for. */
  #sorted: string[] | undefined;

  constructor(
    private readonly rules: Rules,
    private readonly picked: readonly string[] | undefined,
  ) {}

  observe(name: string, isList: boolean): void {
    const wasList = this.#observed.get(name);
    if (wasList === undefined) this.#sorted = undefined;
    if (!wasList && wasList !== isList) this.#observed.set(name, isList);
  }

  /** The names that the picked features, the spec and the observed records give. */
  allNames(): readonly string[] {
    return this.picked ?? [...new Set([...this.rules.keys(), ...[...this.#observed.keys()].sort()])];
  }

  /** The names to show of one record's map. */
  namesIn(map: object): string[] {
    if (this.picked) return this.picked.filter((name) => Object.hasOwn(map, name));
    const names = Object.keys(map);
    this.#sorted ??= [...this.#observed.keys()].sort();
    const hasUsualNames = names.length === this.#sorted.length && names.every((name) => this.#observed.has(name));
    return hasUsualNames ? this.#sorted : names.sort();
  }

  /** Whether even a single value is written as a list. Checks the feature, or the step, against any rule for it. */
  isList(name: string, feature: Feature): boolean {
    const rule = this.rules.get(name);
    if (!rule) return this.#observed.get(name) ?? false;
    valuesOf(rule, feature);
    return !rule.isScalar;
  }
}

const isNotSingle = ({ kind }: Feature): boolean => kind.value?.value.length !== 1;

/** Learns from a file's records, so that a feature has one shape in all of its rows. */
export class RowLayout {
  readonly features: Section;
  readonly featureLists: Section;

  constructor({ features, spec }: LayoutOptions = {}) {
    const rules = rowRulesOf(spec);
    this.features = new Section(rules.features, features);
    this.featureLists = new Section(rules.featureLists, features);
  }

  observe(example: Example | SequenceExample): void {
    const features = featuresOf(example);
    for (const name in features) this.features.observe(name, isNotSingle(features[name]));
    const lists = featureListsOf(example);
    for (const name in lists) this.featureLists.observe(name, lists[name].feature.some(isNotSingle));
  }
}
