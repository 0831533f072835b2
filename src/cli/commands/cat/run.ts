import type { Message } from "@bufbuild/protobuf";
import { wholeDecoder } from "../../../convert/decode.js";
import type { RowFile } from "../../../dataset/tables/read.js";
import { isRowFormat, isTableFormat } from "../../../dataset/tables/row-formats.js";
import type { ExampleFilter } from "../../../example/filter.js";
import type { BatchWriter } from "../../../io/batch-writer.js";
import type { NamedSource } from "../../../io/source.js";
import type { WarningOptions } from "../../../io/warning.js";
import type { MessageClass } from "../../../message/full-class.js";
import { heapBudget } from "../../heap.js";
import { onWarning, UsageError } from "../../report.js";
import { loadSchemas, type Schemas } from "../../schemas.js";
import { listFiles } from "./files.js";
import type { CatOptions, ReadOptions } from "./options.js";
import { mapped, orderMessages, orderPayloads } from "./order.js";
import type { FeatureChoice } from "./plain-rows.js";
import { findRowFiles, isPipe } from "./row-files.js";
import { MessageSource, openUntyped, payloadsOf } from "./source.js";
import { checkReplacing, chooseTarget, type Target, withWriters } from "./target.js";
import { explainingSource, writeMessages, writeRecords, writerWarnings } from "./write-messages.js";

/** What the arguments and the flags come to. */
interface Job {
  readonly files: readonly NamedSource[];
  readonly options: CatOptions;
  readonly reading: ReadOptions;
  readonly schemas: Schemas;
  /** What `--type` gave. */
  readonly type: MessageClass | undefined;
  readonly target: Target;
}

const loadPlainRows = (): Promise<typeof import("./plain-rows.js")> => import("./plain-rows.js");

/** A flag that would do nothing is more likely a misunderstanding than a habit. */
function checkFlags(options: CatOptions, { format }: Target, rowFiles: RowFile[] | undefined): void {
  const { recover, from = "tfrecord", seed, shuffle, spec, kind, names, decimalComma } = options;
  if (recover && (from !== "tfrecord" || rowFiles)) throw new UsageError("--recover is only for TFRecord files");
  if (seed !== undefined && !shuffle) throw new UsageError("--seed is only for --shuffle");
  if (spec !== undefined && !rowFiles && !isRowFormat(format)) {
    throw new UsageError("--spec is only for plain rows; give --from or --to with rows, csv or tsv");
  }
  if (options.pretty && format !== "json")
    throw new UsageError(`--pretty is only for --to json, and this is ${format}`);
  if (kind && !rowFiles) throw new UsageError("--kind is only for reading plain rows");
  if ((names || decimalComma) && !rowFiles?.some((file) => file.format !== "rows")) {
    throw new UsageError(`${names ? "--names" : "--decimal-comma"} is only for reading CSV`);
  }
}

/** Lends `use` the writers, and commits the output unless a condition turns out not to suit the data. */
function withTarget({ target, reading }: Job, use: (outputs: BatchWriter[]) => Promise<void>): Promise<void> {
  return withWriters(target, async (outputs) => {
    await use(outputs);
    reading.filter?.finish();
  });
}

function write(
  job: Job,
  type: MessageClass,
  messages: AsyncIterable<Message>,
  choice: FeatureChoice | undefined,
  warnings: WarningOptions,
): Promise<void> {
  const { options, schemas, target } = job;
  const { format } = target;
  return withTarget(job, async (outputs) => {
    if (isRowFormat(format)) {
      const { writeAsRows } = await import("./write-rows.js");
      await writeAsRows(type, messages, outputs, { format, choice, options, warnings });
    } else {
      const ordered = orderMessages(type, choice?.pick(messages) ?? messages, options);
      const settings = { format, indent: options.pretty ? 2 : 0, registry: schemas.own };
      await writeMessages(type, ordered, outputs, { ...settings, ...heapBudget(), ...warnings });
    }
    choice?.checkFound();
  });
}

async function convertRows(job: Job, rowFiles: RowFile[]): Promise<void> {
  const { files, options, reading, schemas, target } = job;
  const { format } = target;
  await checkReplacing(files, undefined, target, options, reading);
  const tables = await (await import("./tables.js")).Tables.open(rowFiles, job.type?.typeName, options);
  (await loadPlainRows()).checkRowType(tables, format);
  if (isTableFormat(format)) return withTarget(job, (outputs) => tables.copyTo(outputs, format, reading.filter));
  const payloads = tables.payloads(reading.filter);
  if (format === "tfrecord")
    return withTarget(job, (outputs) => writeRecords(orderPayloads(payloads, options), outputs));
  const type = await schemas.loadType(tables.typeName);
  await write(job, type, mapped(payloads, wholeDecoder(type, heapBudget())), tables.choice, { onWarning });
}

/** `again` gives the same messages once more, if that can be done. */
async function convert(
  job: Job,
  type: MessageClass,
  messages: AsyncIterable<Message>,
  again: AsyncIterable<Message> | undefined,
  warnings: WarningOptions,
): Promise<void> {
  const { options, target } = job;
  if (!options.features && !isRowFormat(target.format)) return write(job, type, messages, undefined, warnings);
  const { FeatureChoice, checkRowType } = await loadPlainRows();
  checkRowType(type, target.format);
  const choice = await FeatureChoice.of(options);
  // A table's header needs the features of every record, so files that can be read twice are.
  if (isTableFormat(target.format) && !options.features && again) {
    await (await import("./write-rows.js")).findColumns(type, again, choice.layout, options);
  }
  await write(job, type, messages, choice, warnings);
}

function convertMessages(job: Job, source: MessageSource): Promise<void> {
  const { files, options, reading, schemas, target } = job;
  const { type } = source;
  const again = files.some(isPipe)
    ? undefined
    : new MessageSource(type, files, { ...reading, onWarning() {} }, schemas);
  return explainingSource(source, () => convert(job, type, source, again, writerWarnings(options, target, source)));
}

async function catPictures(job: Job, paths: readonly string[]): Promise<void> {
  const { options, reading, schemas, target } = job;
  const type = await schemas.loadType("tensorflow.Example");
  if (job.type && job.type.typeName !== type.typeName) {
    throw new UsageError(`pictures become ${type.typeName}, and not ${job.type.typeName}; leave out --type`);
  }
  const payloads = await (await import("./pictures.js")).openPictures(paths, target, reading.filter);
  if (target.format === "tfrecord" && !options.features) {
    return withTarget(job, (outputs) => writeRecords(orderPayloads(payloads, options), outputs));
  }
  const examples = (): AsyncIterable<Message> => mapped(payloads, wholeDecoder(type, heapBudget()));
  await convert(job, type, examples(), examples(), { onWarning });
}

async function catMessages(job: Job): Promise<void> {
  const { files, options, reading, schemas, type, target } = job;
  const copiesRecords = !type && target.format === "tfrecord" && !options.features;
  let source: MessageSource | undefined;
  if (type) source = new MessageSource(type, files, reading, schemas);
  else if (!copiesRecords) source = await openUntyped(files, reading, schemas);
  try {
    await checkReplacing(files, source?.type, target, options, reading);
    if (source) return await convertMessages(job, source);
    // Otherwise every file is empty, so there is no type and nothing to write.
    await withTarget(job, async (outputs) => {
      if (copiesRecords) await writeRecords(orderPayloads(payloadsOf(files, reading), options), outputs);
    });
  } finally {
    await source?.close();
  }
}

async function cat(patterns: string[], options: CatOptions, filter?: ExampleFilter): Promise<void> {
  const { from, recover } = options;
  const target = chooseTarget(options);
  const schemas = await loadSchemas(options.schema);
  const type = options.type === undefined ? undefined : await schemas.loadType(options.type);
  const isPictures = from === "images";
  const files = isPictures ? [] : await listFiles(patterns, options.partial);
  const rowFiles = await findRowFiles(files, options);
  checkFlags(options, target, rowFiles);

  const reading = { from: isPictures || isRowFormat(from) ? undefined : from, recover, filter, onWarning };
  const job = { files, options, reading, schemas, type, target };
  if (isPictures) await catPictures(job, patterns);
  else await (rowFiles ? convertRows(job, rowFiles) : catMessages(job));
}

export async function run(patterns: string[], options: CatOptions): Promise<void> {
  if (!options.where) return cat(patterns, options);
  const { withFilter } = await import("./where.js");
  await withFilter(options.where, (filter) => cat(patterns, options, filter));
}
