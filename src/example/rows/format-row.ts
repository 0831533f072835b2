// From Examples to plain JSON rows.
import type { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";
import { toBase64 } from "../../text/bytes.js";
import { refuse } from "../../wire/errors.js";
import { plainValueOf, rowOfExample } from "./from-example.js";
import { RowLayout } from "./layout.js";
import { isNonFinite } from "./numbers.js";
import { Literal, type PlainCell, type PlainRow, type PlainValue, valuesIn } from "./values.js";

function plainJson(value: PlainValue): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (!(value instanceof Literal)) return `{"b64":"${toBase64(value)}"}`;
  // JSON has no NaN or infinity, and the string "NaN" would come back as text.
  return Number.isFinite(value.value) || !isNonFinite(value.text) ? value.digits : `{"float":"${value.value}"}`;
}

/** One value of a feature, as JSON. */
export function valueJson(value: bigint | number | Uint8Array): string {
  return plainJson(plainValueOf(value));
}

/** A feature as JSON. Even a bare value is an array if `isList`. */
export function cellJson(cell: PlainCell, isList: boolean): string {
  return isList || Array.isArray(cell) ? `[${valuesIn(cell).map(plainJson).join(",")}]` : plainJson(cell);
}

/** One row of a file whose rows all follow `layout`. */
export function formatLaidOutRow({ names, cells, featureLists }: PlainRow, layout: RowLayout): string {
  const features = layout.features
    .show(names)
    .map(({ name, key, at }) => `${key}:${cellJson(cells[at] ?? [], layout.features.isList(name))}`);
  if (!featureLists) return `{${features.join(",")}}`;
  const lists = layout.featureLists.show([...featureLists.keys()]).map(({ name, key }) => {
    const steps = featureLists.get(name)?.map((step) => cellJson(step, layout.featureLists.isList(name)));
    return `${key}:[${steps?.join(",")}]`;
  });
  return `{"context":{${features.join(",")}},"featureLists":{${lists.join(",")}}}`;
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
  const row = rowOfExample(example);
  layout.observe(row);
  return formatLaidOutRow(row, layout);
}
