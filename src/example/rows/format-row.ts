// From Examples to plain JSON rows.
import type { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";
import type { Feature } from "../../gen/tensorflow/core/example/feature_mini.js";
import { toBase64, utf8Text } from "../../text/bytes.js";
import { floatText } from "../../text/float.js";
import { refuse } from "../../wire/errors.js";
import { type LaidOutFeature, RowLayout } from "./layout.js";

/** One value of a feature, as JSON. */
export function valueJson(value: bigint | number | Uint8Array): string {
  if (typeof value === "bigint") return `${value}`;
  // JSON has no NaN or infinity, and the string "NaN" would come back as text.
  if (typeof value === "number") return Number.isFinite(value) ? floatText(value) : `{"float":"${value}"}`;
  const text = utf8Text(value);
  return text === undefined ? `{"b64":"${toBase64(value)}"}` : JSON.stringify(text);
}

/** A feature as JSON. It is an array if `isList`, and whenever it has more or less than one value. */
export function featureJson({ kind }: Feature, isList: boolean): string {
  const values = kind.value?.value ?? [];
  return values.length === 1 && !isList ? valueJson(values[0]) : `[${values.map(valueJson).join(",")}]`;
}

function featuresJson(features: LaidOutFeature<Feature>[]): string {
  const members = features.map(({ name, value, isList }) => `${JSON.stringify(name)}:${featureJson(value, isList)}`);
  return `{${members.join(",")}}`;
}

function featureListsJson(lists: LaidOutFeature<Feature[]>[]): string {
  const members = lists.map(({ name, value, isList }) => {
    const steps = value.map((step) => featureJson(step, isList));
    return `${JSON.stringify(name)}:[${steps.join(",")}]`;
  });
  return `{${members.join(",")}}`;
}

/** One row of a file whose rows all follow `layout`. */
export function formatLaidOutRow(example: Example | SequenceExample, layout: RowLayout): string {
  const features = featuresJson(layout.features(example));
  if (example.$typeName === "tensorflow.Example") return features;
  return `{"context":${features},"featureLists":${featureListsJson(layout.featureLists(example))}}`;
}

/**
 * Writes an Example or a SequenceExample as one line of plain JSON, with no line break. Features are in the order of
 * their names, and one that has exactly one value has it bare. `parseRow` reads it back.
 */
export function formatRow(example: Example | SequenceExample): string {
  const typeName = example?.$typeName;
  if (typeName !== "tensorflow.Example" && typeName !== "tensorflow.SequenceExample") {
    refuse("an Example or a SequenceExample", example);
  }
  const layout = new RowLayout();
  layout.observe(example);
  return formatLaidOutRow(example, layout);
}
