// From plain rows to Examples.
import type { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";
import type { Feature, FeatureList } from "../../gen/tensorflow/core/example/feature_mini.js";
import { setEntry } from "../../message/codec.js";
import type { SequenceSpec } from "../examples.js";
import { type Kind, labelOf, mismatch, type Spec, toFeature } from "../spec.js";
import { ColumnKinds, type SectionKinds } from "./column-kinds.js";
import { readPlainRow } from "./read-json.js";
import { type RowSpec, rowRulesOf } from "./row-spec.js";
import { badRow, Literal, type PlainRow, type PlainValue, quote, toInput } from "./values.js";

function makeFeature(name: string, kind: Kind | undefined, count: number | undefined, values: PlainValue[]): Feature {
  const inputs = kind ? values.map((value) => toInput(name, kind, value)) : [];
  try {
    return toFeature(name, kind, count, inputs);
  } catch (error) {
    throw badRow((error as Error).message, error);
  }
}

function checkPresent({ rules }: SectionKinds, given: ReadonlyMap<string, unknown>): void {
  for (const { name, fallback } of rules.values()) {
    if (!fallback && !given.has(name)) throw mismatch(name, "is missing, and has no default");
  }
}

function makeFeatures(given: PlainRow["features"], kinds: SectionKinds): Example["features"] {
  checkPresent(kinds, given);
  const feature: Record<string, Feature> = {};
  for (const [name, values] of given) {
    setEntry(feature, name, makeFeature(name, kinds.settle(name, values), kinds.rules.get(name)?.count, values));
  }
  return { $typeName: "tensorflow.Features", feature };
}

function makeFeatureLists(given: Map<string, PlainValue[][]>, kinds: SectionKinds): SequenceExample["featureLists"] {
  checkPresent(kinds, given);
  const entries = Array.from(given, ([name, steps]): [string, FeatureList] => {
    const kind = kinds.settle(name, steps.flat());
    const feature = steps.map((step) => makeFeature(name, kind, kinds.rules.get(name)?.count, step));
    return [name, { $typeName: "tensorflow.FeatureList", feature }];
  });
  return { $typeName: "tensorflow.FeatureLists", featureList: Object.fromEntries(entries) };
}

/** Converts one row of a file. Every fault is a `DecodeError` that names the feature; the caller knows the line. */
export function rowToExample(row: PlainRow, kinds: ColumnKinds): Example | SequenceExample {
  if (kinds.isSequence && !row.featureLists) {
    throw badRow('expected the row of a SequenceExample, which has only "context" and "featureLists"');
  }
  if (!kinds.isSequence && row.featureLists) throw badRow("expected the row of an Example, not of a SequenceExample");
  const features = makeFeatures(row.features, kinds.features);
  if (!row.featureLists) return { $typeName: "tensorflow.Example", features };
  const featureLists = makeFeatureLists(row.featureLists, kinds.featureLists);
  return { $typeName: "tensorflow.SequenceExample", context: features, featureLists };
}

/** One row alone shows no kinds to its caller, so it must not quietly turn numbers into text. */
function checkUnmixed(name: string, values: PlainValue[], { rules }: SectionKinds): void {
  const number = values.find((value) => value instanceof Literal);
  const text = values.find((value) => !(value instanceof Literal));
  if (number === undefined || text === undefined || rules.has(name)) return;
  throw badRow(`${labelOf(name)} has both ${quote(number)} and ${quote(text)}; give its kind in a spec`);
}

/**
 * Reads a line of plain JSON, as `formatRow` writes it. A feature that the spec does not name takes its kind from how
 * its values are written: `1` is int64, `1.0` is float, and text is bytes. A bad row is a `DecodeError`.
 *
 * A row of `context` and `featureLists` gives a SequenceExample. With no spec, say so by `parseRow<SequenceExample>`.
 */
export function parseRow<Shape extends Example | SequenceExample = Example>(line: string): Shape;
export function parseRow(line: string, spec: Spec | undefined): Example;
export function parseRow(line: string, spec: SequenceSpec | undefined): SequenceExample;
export function parseRow(line: string, spec?: RowSpec): Example | SequenceExample {
  const kinds = new ColumnKinds(rowRulesOf(spec));
  const row = readPlainRow(line);
  for (const [name, values] of row.features) checkUnmixed(name, values, kinds.features);
  for (const [name, steps] of row.featureLists ?? []) checkUnmixed(name, steps.flat(), kinds.featureLists);
  kinds.observe(row);
  return rowToExample(row, kinds);
}
