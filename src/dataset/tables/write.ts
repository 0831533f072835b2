// From Examples to files of plain rows.
import { formatLaidOutRow } from "../../example/rows/format-row.js";
import { hasUnknownFields, rowOfExample } from "../../example/rows/from-example.js";
import type { RowLayout } from "../../example/rows/layout.js";
import { Literal, type PlainRow, valuesIn } from "../../example/rows/values.js";
import type { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";
import type { BatchWriter } from "../../io/batch-writer.js";
import { warnOfLoss } from "../../io/warning.js";
import { escapeInLines } from "../../text/escape.js";
import { locate } from "../../wire/errors.js";
import type { CsvPrintOptions } from "./csv-printer.js";
import { lookAhead } from "./look-ahead.js";
import type { RowFormat } from "./row-formats.js";

/** A message, or the row that `RecordRows` has already made of its bytes. */
export type RowSource = Example | SequenceExample | PlainRow;

export interface RowWriteOptions extends Omit<CsvPrintOptions, "format"> {
  readonly format: RowFormat;
  /** It is shown the first records here. A table's columns are the features that it has been shown by then. */
  readonly layout: RowLayout;
}

interface Printer {
  /** What each file starts with. */
  readonly header: string;
  print(row: PlainRow): string;
  finish?(): void;
}

/** About what a value takes beside its bytes. */
const VALUE_BYTES = 64;

export function rowOf(source: RowSource): PlainRow {
  return "$typeName" in source ? rowOfExample(source) : source;
}

function sizeOf({ cells, featureLists }: PlainRow): number {
  let size = 0;
  for (const cell of [cells, ...(featureLists?.values() ?? [])].flat()) {
    for (const value of valuesIn(cell ?? [])) size += VALUE_BYTES + (value instanceof Literal ? 0 : value.length);
  }
  return size;
}

async function* rowsOf(sources: AsyncIterable<RowSource>, options: RowWriteOptions): AsyncGenerator<PlainRow> {
  let index = 0;
  let hasDroppedFields = false;
  for await (const source of sources) {
    if ("$typeName" in source) {
      inRecord(index, () => options.layout.check(source));
      if (!hasDroppedFields && hasUnknownFields(source)) {
        hasDroppedFields = true;
        const fault = `${options.format} output drops fields that are unknown to ${source.$typeName}`;
        warnOfLoss(options, { code: "unknown-fields", message: `${fault}, first in record ${index}` });
      }
    }
    index++;
    yield rowOf(source);
  }
}

function inRecord<Result>(index: number, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw locate(error, { index });
  }
}

async function createPrinter(options: RowWriteOptions): Promise<Printer> {
  const { format, layout } = options;
  if (format === "rows") return { header: "", print: (row) => `${escapeInLines(formatLaidOutRow(row, layout))}\n` };
  const { CsvPrinter } = await import("./csv-printer.js");
  return new CsvPrinter(layout.features.allNames(), layout, { ...options, format });
}

/** Deals the rows to the outputs in turn. Only the format `rows` takes SequenceExamples. */
export async function writeRows(
  sources: AsyncIterable<RowSource>,
  outputs: readonly BatchWriter[],
  options: RowWriteOptions,
): Promise<void> {
  const { first, all } = await lookAhead(rowsOf(sources, options), sizeOf);
  for (const row of first) options.layout.observe(row);
  const printer = await createPrinter(options);
  for (const out of outputs) await out.write(printer.header);

  let index = 0;
  for await (const row of all) {
    const line = inRecord(index, () => printer.print(row));
    await outputs[index++ % outputs.length].write(line);
  }
  printer.finish?.();
}
