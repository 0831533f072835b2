// From an Example or a SequenceExample to its plain row.
import type { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";
import type { Feature, FeatureList } from "../../gen/tensorflow/core/example/feature_mini.js";
import { utf8Text } from "../../text/bytes.js";
import { floatText } from "../../text/float.js";
import { Literal, type PlainCell, type PlainRow, type PlainValue } from "./values.js";

/** The features of an Example, or the context of a SequenceExample. */
export function featuresOf(example: Example | SequenceExample): Record<string, Feature> {
  return (example.$typeName === "tensorflow.Example" ? example.features : example.context)?.feature ?? {};
}

export function featureListsOf(example: Example | SequenceExample): Record<string, FeatureList> {
  return (example.$typeName === "tensorflow.SequenceExample" && example.featureLists?.featureList) || {};
}

export function plainValueOf(value: bigint | number | Uint8Array): PlainValue {
  if (typeof value === "bigint") return new Literal(`${value}`, "int64", Number(value));
  return typeof value === "number" ? new Literal(floatText(value), "float", value) : (utf8Text(value) ?? value);
}

function cellOf({ kind }: Feature): PlainCell {
  const values = kind.value?.value ?? [];
  return values.length === 1 ? plainValueOf(values[0]) : values.map(plainValueOf);
}

export function rowOfExample(example: Example | SequenceExample): PlainRow {
  const features = featuresOf(example);
  const names = Object.keys(features);
  const cells = names.map((name) => cellOf(features[name]));
  if (example.$typeName === "tensorflow.Example") return { names, cells };
  const lists = Object.entries(featureListsOf(example));
  return { names, cells, featureLists: new Map(lists.map(([name, { feature }]) => [name, feature.map(cellOf)])) };
}

/** Whether the message has fields, at any depth, that its row lacks. */
export function hasUnknownFields(example: Example | SequenceExample): boolean {
  const inFeature = ({ $unknown, kind }: Feature): unknown => $unknown ?? kind.value?.$unknown;
  const maps =
    example.$typeName === "tensorflow.Example" ? [example.features] : [example.context, example.featureLists];
  if (example.$unknown || maps.some((map) => map?.$unknown)) return true;
  const features = featuresOf(example);
  for (const name in features) if (inFeature(features[name])) return true;
  return Object.values(featureListsOf(example)).some((list) => list.$unknown ?? list.feature.some(inFeature));
}
