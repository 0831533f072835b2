// Which features a file's rows show, in what order, and which of them are lists.
import type { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";
import type { Feature, FeatureList } from "../../gen/tensorflow/core/example/feature_mini.js";
import { type Rules, valuesOf } from "../spec.js";
import { type RowSpec, rowRulesOf } from "./row-spec.js";

/** A feature, or the steps of a feature list, ready to be written. */
export interface LaidOutFeature<Value> {
  readonly name: string;
  readonly value: Value;
  /** Whether even a single value is written as a list. */
  readonly isList: boolean;
}

export interface LayoutOptions {
  /** The only features to show, in this order. By default all are, in the order of their names. */
  readonly features?: readonly string[] | undefined;
  /** Says which of its features are lists, and refuses a record that does not fit it. */
  readonly spec?: RowSpec | undefined;
}

function featuresOf(example: Example | SequenceExample): Record<string, Feature> {
  return (example.$typeName === "tensorflow.Example" ? example.features : example.context)?.feature ?? {};
}

function featureListsOf(example: Example | SequenceExample): Record<string, FeatureList> {
  return (example.$typeName === "tensorflow.SequenceExample" && example.featureLists?.featureList) || {};
}

/** The layout of the features, or that of the feature lists. */
class Section {
  /** Each name that was observed, and whether it ever had more or less than one value. */
  readonly observed = new Map<string, boolean>();

  constructor(private readonly rules: Rules) {}

  observe(name: string, steps: readonly Feature[]): void {
    const isList = this.observed.get(name) || steps.some(({ kind }) => kind.value?.value.length !== 1);
    this.observed.set(name, isList);
  }

  /** Checks a feature against its rule, if it has one. */
  layOut<Value>(name: string, value: Value, steps: readonly Feature[]): LaidOutFeature<Value> {
    const rule = this.rules.get(name);
    if (!rule) return { name, value, isList: this.observed.get(name) ?? false };
    for (const step of steps) valuesOf(rule, step);
    return { name, value, isList: !rule.isScalar };
  }
}

/** Learns from a file's first records, so that a feature has one shape in all of its rows. */
export class RowLayout {
  readonly #picked: string[] | undefined;
  readonly #features: Section;
  readonly #featureLists: Section;

  constructor({ features, spec }: LayoutOptions = {}) {
    const rules = rowRulesOf(spec);
    this.#picked = features && [...new Set(features)];
    this.#features = new Section(rules.features);
    this.#featureLists = new Section(rules.featureLists);
  }

  /** Takes note of one of the first records. */
  observe(example: Example | SequenceExample): void {
    for (const [name, feature] of Object.entries(featuresOf(example))) this.#features.observe(name, [feature]);
    for (const [name, list] of Object.entries(featureListsOf(example))) this.#featureLists.observe(name, list.feature);
  }

  /** Every name in the observed records, picked or not, in order. */
  observedNames(): string[] {
    return [...new Set([...this.#features.observed.keys(), ...this.#featureLists.observed.keys()])].sort();
  }

  /** The features of an Example, or the context of a SequenceExample. Those that the record lacks are left out. */
  features(example: Example | SequenceExample): LaidOutFeature<Feature>[] {
    const features = featuresOf(example);
    return this.#namesIn(features).map((name) => this.#features.layOut(name, features[name], [features[name]]));
  }

  featureLists(example: SequenceExample): LaidOutFeature<Feature[]>[] {
    const lists = featureListsOf(example);
    return this.#namesIn(lists).map((name) => {
      const steps = lists[name].feature;
      return this.#featureLists.layOut(name, steps, steps);
    });
  }

  #namesIn(map: object): string[] {
    return this.#picked?.filter((name) => Object.hasOwn(map, name)) ?? Object.keys(map).sort();
  }
}
