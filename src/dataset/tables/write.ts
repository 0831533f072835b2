// From Examples to files of plain rows.
import { formatLaidOutRow } from "../../example/rows/format-row.js";
import { featureListsOf, featuresOf, type RowLayout } from "../../example/rows/layout.js";
import type { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";
import type { Feature } from "../../gen/tensorflow/core/example/feature_mini.js";
import type { BatchWriter } from "../../io/batch-writer.js";
import { warnOfLoss } from "../../io/warning.js";
import { escapeInLines } from "../../text/escape.js";
import { locate } from "../../wire/errors.js";
import type { CsvPrintOptions } from "./csv-printer.js";
import { lookAhead } from "./look-ahead.js";
import type { RowFormat } from "./row-formats.js";

type AnyExample = Example | SequenceExample;

export interface RowWriteOptions extends Omit<CsvPrintOptions, "format"> {
  readonly format: RowFormat;
  /** It is shown the first records here. A table's columns are the features that it has been shown by then. */
  readonly layout: RowLayout;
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
  const steps = Object.values(featureListsOf(example)).flatMap(({ feature }) => feature);
  return Object.values(featuresOf(example)).concat(steps);
}

function sizeOf(example: AnyExample): number {
  let size = 0;
  for (const { kind } of featuresIn(example)) {
    size += OBJECT_BYTES * (1 + (kind.value?.value.length ?? 0));
    if (kind.case === "bytesList") for (const bytes of kind.value.value) size += bytes.length;
  }
  return size;
}

function hasUnknownFields(example: AnyExample): boolean {
  const parts =
    example.$typeName === "tensorflow.Example"
      ? [example.features]
      : [example.context, example.featureLists, ...Object.values(featureListsOf(example))];
  if (example.$unknown || parts.some((part) => part?.$unknown)) return true;
  return featuresIn(example).some((feature) => feature.$unknown || feature.kind.value?.$unknown);
}

async function createPrinter(options: RowWriteOptions): Promise<Printer> {
  const { format, layout } = options;
  if (format === "rows") return { header: "", print: (row) => `${escapeInLines(formatLaidOutRow(row, layout))}\n` };
  const { CsvPrinter } = await import("./csv-printer.js");
  return new CsvPrinter(layout.features.allNames(), layout, { ...options, format });
}

/** Deals the rows to the outputs in turn. Only the format `rows` takes SequenceExamples. */
export async function writeRows(
  examples: AsyncIterable<AnyExample>,
  outputs: readonly BatchWriter[],
  options: RowWriteOptions,
): Promise<void> {
  const { first, all } = await lookAhead(examples, sizeOf);
  for (const example of first) options.layout.observe(example);
  const printer = await createPrinter(options);
  for (const out of outputs) await out.write(printer.header);

  let index = 0;
  let hasDroppedFields = false;
  for await (const example of all) {
    if (!hasDroppedFields && hasUnknownFields(example)) {
      hasDroppedFields = true;
      const fault = `${options.format} output drops fields that are unknown to ${example.$typeName}`;
      warnOfLoss(options, { code: "unknown-fields", message: `${fault}, first in record ${index}` });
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
