// Tests a plain row against conditions, with each value in its feature's kind.
import type { ExampleFilter } from "../../example/filter.js";
import { asLiteral, integerOf } from "../../example/rows/numbers.js";
import { isTextKind, type RowColumn } from "../../example/rows/row-column.js";
import type { RowEncoder } from "../../example/rows/row-encoder.js";
import { Literal, type PlainRow, type PlainValue, valuesIn } from "../../example/rows/values.js";
import { shortestFloat } from "../../text/float.js";

/** A float compares as the output will have it. */
type Floats = "as stored" | "as written";

const utf8 = new TextEncoder();

function comparable(value: PlainValue, { kind }: RowColumn, floats: Floats): number | bigint | Uint8Array {
  if (value instanceof Uint8Array) return value;
  const number = isTextKind(kind) ? undefined : asLiteral(value);
  if (!number) return utf8.encode(value instanceof Literal ? value.text : value);
  if (kind === "float" && floats === "as stored") return shortestFloat(number.value);
  return integerOf(number) ?? number.value;
}

export function meetsConditions(filter: ExampleFilter, row: PlainRow, encoder: RowEncoder, floats: Floats): boolean {
  const { names, cells, featureLists } = row;
  return filter.matchesRow(featureLists ? [...names, ...featureLists.keys()] : names, (name) => {
    const steps = featureLists?.get(name);
    const cell = steps?.flat() ?? cells[names.indexOf(name)];
    if (cell === undefined) return undefined;
    const column = (steps ? encoder.featureLists : encoder.features).named(name);
    return valuesIn(cell).map((value) => comparable(value, column, floats));
  });
}
