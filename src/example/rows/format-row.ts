// From Examples to plain JSON rows.
import type { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";
import type { Feature } from "../../gen/tensorflow/core/example/feature_mini.js";
import { toBase64, utf8Text } from "../../text/bytes.js";
import { floatText } from "../../text/float.js";
import { refuse } from "../../wire/errors.js";
import { featureListsOf, featuresOf, RowLayout } from "./layout.js";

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

function objectJson(names: readonly string[], jsonOf: (name: string) => string): string {
  return `{${names.map((name) => `${JSON.stringify(name)}:${jsonOf(name)}`).join(",")}}`;
}

/** One row of a file whose rows all follow `layout`. */
export function formatLaidOutRow(example: Example | SequenceExample, layout: RowLayout): string {
  const features = featuresOf(example);
  const featuresJson = objectJson(layout.features.namesIn(features), (name) =>
    featureJson(features[name], layout.features.isList(name, features[name])),
  );
  if (example.$typeName === "tensorflow.Example") return featuresJson;
  const lists = featureListsOf(example);
  const listsJson = objectJson(layout.featureLists.namesIn(lists), (name) => {
    const steps = lists[name].feature.map((step) => featureJson(step, layout.featureLists.isList(name, step)));
    return `[${steps.join(",")}]`;
  });
  return `{"context":${featuresJson},"featureLists":${listsJson}}`;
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
