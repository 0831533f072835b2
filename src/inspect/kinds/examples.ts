import { isName } from "../../fit/fit.js";
import { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";
import type { Feature, Features } from "../../gen/tensorflow/core/example/feature_mini.js";
import { compareText } from "../../text/compare.js";
import { plural } from "../../text/words.js";
import { type Kind, type KnownType, type RowSummarizer, sureIf } from "./contract.js";

/** One feature over the sampled rows. */
export interface FeatureSummary {
  name: string;
  /** `int64`, `float` or `bytes`; several, if rows disagree. */
  kinds: string[];
  /** Whether it is one of a SequenceExample's feature lists. Its lengths are then those of a step. */
  isSequence: boolean;
  /** How many of the sampled rows have it. */
  rows: number;
  minLength: number;
  maxLength: number;
}

type Summary = { kind: "examples"; sampledRows: number; features: FeatureSummary[] };

const SAMPLED_ROWS = 1000;

function addRow(feature: FeatureSummary, steps: Feature[]): void {
  feature.rows++;
  for (const { kind } of steps) {
    const kindName = kind.case?.replace("List", "");
    if (kindName && !feature.kinds.includes(kindName)) feature.kinds.push(kindName);
    feature.minLength = Math.min(feature.minLength, kind.value?.value.length ?? 0);
    feature.maxLength = Math.max(feature.maxLength, kind.value?.value.length ?? 0);
  }
}

function summarizeRows(): RowSummarizer<Example | SequenceExample, Summary> {
  const features = new Map<string, FeatureSummary>();
  let sampledRows = 0;
  const note = (name: string, isSequence: boolean, steps: Feature[]): void => {
    const key = `${isSequence} ${name}`;
    const feature = features.get(key) ?? { name, kinds: [], isSequence, rows: 0, minLength: Infinity, maxLength: 0 };
    features.set(key, feature);
    addRow(feature, steps);
  };
  return {
    limit: SAMPLED_ROWS,
    add(row) {
      sampledRows++;
      const isSequence = row.$typeName === "tensorflow.SequenceExample";
      const context = isSequence ? row.context : row.features;
      const lists = isSequence ? row.featureLists : undefined;
      for (const [name, feature] of Object.entries(context?.feature ?? {})) note(name, false, [feature]);
      for (const [name, list] of Object.entries(lists?.featureList ?? {})) note(name, true, list.feature);
    },
    finish: () => ({
      kind: "examples",
      sampledRows,
      features: [...features]
        .sort(([a], [b]) => compareText(a, b))
        // A list that never had a step has no least length.
        .map(([, feature]) => ({ ...feature, minLength: Math.min(feature.minLength, feature.maxLength) })),
    }),
  };
}

function hasValues(features: Features | undefined): boolean {
  return Object.values(features?.feature ?? {}).some(({ kind }) => kind.case !== undefined);
}

const sequenceExample: KnownType<SequenceExample, Summary> = {
  type: SequenceExample,
  description: "SequenceExamples",
  weigh({ context, featureLists }, hasUnknownFields) {
    // A Serving classification request has the same layout, but a message where the name is.
    const named = Object.entries(featureLists?.featureList ?? {}).filter(([name]) => isName(name));
    const hasSteps = named.some(([, { feature }]) => feature.some(({ kind }) => kind.case));
    return sureIf(named.length > 0 && (hasValues(context) || hasSteps) && !hasUnknownFields);
  },
  summarizeRows,
};

const example: KnownType<Example, Summary> = {
  type: Example,
  description: "Examples",
  weigh: ({ features }, hasUnknownFields) => sureIf(hasValues(features) && !hasUnknownFields),
  summarizeRows,
};

export const examples: Kind<"examples", Summary> = {
  name: "examples",
  // A SequenceExample with no feature lists is an Example, so a file of them may hold both.
  types: [sequenceExample, example],
  outline: ({ sampledRows, features }) => [
    {
      title: `features of the first ${plural(sampledRows, "row")}`,
      header: ["NAME", "KIND", "LENGTH", "ROWS"],
      rows: features.map(({ name, kinds, isSequence, rows, minLength, maxLength }) => [
        name,
        `${isSequence ? "steps of " : ""}${kinds.join(" or ") || "no kind"}`,
        minLength === maxLength ? minLength : `${minLength} to ${maxLength}`,
        rows,
      ]),
    },
  ],
};
