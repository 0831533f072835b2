// From one plain row to its Example.
import { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_decode.js";
import type { SequenceSpec } from "../examples.js";
import { labelOf, type Spec } from "../spec.js";
import { parseExactJson, plainRowOf } from "./read-json.js";
import type { KindAdvice, RowColumn } from "./row-column.js";
import { RowEncoder } from "./row-encoder.js";
import type { RowSpec } from "./row-spec.js";
import { badRow, Literal, type PlainValue, quote, valuesIn } from "./values.js";

const adviseKind: KindAdvice = (_, kind) => `it the kind "${kind}" in a spec`;

/**
 * One row alone shows no kinds to its caller, and each row must give the same ones. So a kind comes only from how the
 * values are written, and numbers do not quietly turn into text.
 */
function chooseKind(column: RowColumn, values: PlainValue[]): void {
  if (column.statedKind) return;
  const number = values.find((value) => value instanceof Literal);
  const text = values.find((value) => !(value instanceof Literal));
  if (number !== undefined && text !== undefined) {
    throw badRow(`${labelOf(column.name)} has both ${quote(number)} and ${quote(text)}; give its kind in a spec`);
  }
  if (values.some((value) => value instanceof Literal && value.kind === "float")) column.kind = "float";
}

/**
 * Reads a line of plain JSON, as `formatRow` writes it. A feature that the spec does not name takes its kind from how
 * its values are written: `1` is int64, `1.0` is float, and text is bytes. A bad row is a `DecodeError`, and so is a
 * number that a float would change by 0.005 or more, or to 0, unless the spec says `float`.
 *
 * A row of `context` and `featureLists` gives a SequenceExample. With no spec, say so by `parseRow<SequenceExample>`.
 */
export function parseRow<Shape extends Example | SequenceExample = Example>(line: string): Shape;
export function parseRow(line: string, spec: Spec | undefined): Example;
export function parseRow(line: string, spec: SequenceSpec | undefined): SequenceExample;
export function parseRow(line: string, spec?: RowSpec): Example | SequenceExample {
  const encoder = new RowEncoder({ spec, adviseKind });
  const row = plainRowOf(parseExactJson(line));
  for (const [at, name] of row.names.entries()) chooseKind(encoder.features.named(name), valuesIn(row.cells[at] ?? []));
  for (const [name, steps] of row.featureLists ?? []) chooseKind(encoder.featureLists.named(name), steps.flat());
  encoder.isSequence ||= row.featureLists !== undefined;
  return (encoder.isSequence ? SequenceExample : Example).fromBinary(encoder.encode(row));
}
