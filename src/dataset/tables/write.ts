// From Examples to files of plain rows.

import { formatLaidOutRow } from "../../example/rows/format-row.js";
import { type LayoutOptions, RowLayout } from "../../example/rows/layout.js";
import { rowRulesOf } from "../../example/rows/row-spec.js";
import type { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";
import type { Feature } from "../../gen/tensorflow/core/example/feature_mini.js";
import type { BatchWriter } from "../../io/batch-writer.js";
import { warn } from "../../io/warning.js";
import { escapeInLines } from "../../text/escape.js";
import { locate } from "../../wire/errors.js";
import type { CsvPrintOptions } from "./csv-printer.js";
import { lookAhead } from "./look-ahead.js";
import type { RowFormat } from "./row-formats.js";

type AnyExample = Example | SequenceExample;

export interface RowWriteOptions extends LayoutOptions, CsvPrintOptions {
  readonly format: RowFormat;
  /** A CSV's columns, if they are known. Otherwise they are the features of the first records, and those of the spec. */
  readonly columns?: readonly string[] | undefined;
}

interface Printer {
  /** What each file starts with. */
  readonly header: string;
  print(example: AnyExample): string;
  finish?(): void;
}

/** About what a decoded feature, and each of its values, takes beside its bytes. */
const OBJECT_BYTES = 32;

function featuresIn(example: AnyExample): Feature[] {
  if (example.$typeName === "tensorflow.Example") return Object.values(example.features?.feature ?? {});
  const steps = Object.values(example.featureLists?.featureList ?? {}).flatMap(({ feature }) => feature);
  return [...Object.values(example.context?.feature ?? {}), ...steps];
}

function sizeOf(example: AnyExample): number {
  let size = 0;
  for (const { kind } of featuresIn(example)) {
    size += OBJECT_BYTES * (1 + (kind.value?.value.length ?? 0));
    if (kind.case === "bytesList") for (const bytes of kind.value.value) size += bytes.length;
  }
  return size;
}

async function createPrinter(layout: RowLayout, options: RowWriteOptions): Promise<Printer> {
  const { format, features, columns, spec } = options;
  if (format === "rows") return { header: "", print: (row) => `${escapeInLines(formatLaidOutRow(row, layout))}\n` };
  const names = features ?? [...rowRulesOf(spec).features.keys(), ...(columns ?? layout.observedNames())];
  const { CsvPrinter } = await import("./csv-printer.js");
  return new CsvPrinter([...new Set(names)], layout, format === "tsv" ? "\t" : ",", options);
}

/** Deals the rows to the outputs in turn. Only the format `rows` takes SequenceExamples. */
export async function writeRows(
  examples: AsyncIterable<AnyExample>,
  outputs: readonly BatchWriter[],
  options: RowWriteOptions,
): Promise<void> {
  const layout = new RowLayout(options);
  const { first, all } = await lookAhead(examples, sizeOf);
  for (const example of first) layout.observe(example);
  const printer = await createPrinter(layout, options);
  for (const out of outputs) await out.write(printer.header);

  let index = 0;
  let hasDroppedFields = false;
  for await (const example of all) {
    if (example.$unknown && !hasDroppedFields) {
      hasDroppedFields = true;
      const fault = `${options.format} output drops fields that are unknown to ${example.$typeName}`;
      warn(options, { code: "unknown-fields", message: `${fault}, first in record ${index}` });
    }
    let line: string;
    try {
      line = printer.print(example);
    } catch (error) {
      throw locate(error, { index });
    }
    await outputs[index++ % outputs.length].write(line);
  }
  printer.finish?.();
}
