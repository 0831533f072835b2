import type { Message } from "@bufbuild/protobuf";
import type { RowFile } from "../../../dataset/tables/read.js";
import { isRowFormat } from "../../../dataset/tables/row-formats.js";
import type { NamedSource } from "../../../io/source.js";
import type { WarningOptions } from "../../../io/warning.js";
import type { MessageClass } from "../../../message/full-class.js";
import { heapBudget } from "../../heap.js";
import { onWarning, UsageError } from "../../report.js";
import { loadSchemas, type Schemas } from "../../schemas.js";
import { listFiles } from "./files.js";
import type { CatOptions, ReadOptions } from "./options.js";
import { limited, orderMessages, orderPayloads } from "./order.js";
import type { AnyExample, FeatureChoice } from "./plain-rows.js";
import { findRowFiles, isPipe } from "./row-files.js";
import { MessageSource, openUntyped, payloadsOf } from "./source.js";
import { checkReplacing, chooseTarget, noteDefaultFormat, type Target, withWriters } from "./target.js";
import { explainingSource, writeMessages, writeRecords } from "./write-messages.js";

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

/** How to write Examples whose features matter. */
interface Rows {
  readonly choice: FeatureChoice;
  /** All the features' names, if they are known before the writing. */
  readonly columns: string[] | undefined;
}

const loadPlainRows = (): Promise<typeof import("./plain-rows.js")> => import("./plain-rows.js");

/** A flag that would do nothing is more likely a misunderstanding than a habit. */
function checkFlags(options: CatOptions, { format }: Target, rowFiles: RowFile[] | undefined): void {
  const { recover, from = "tfrecord", seed, shuffle, spec, decimalComma } = options;
  if (recover && (from !== "tfrecord" || rowFiles)) throw new UsageError("--recover is only for TFRecord files");
  if (seed !== undefined && !shuffle) throw new UsageError("--seed is only for --shuffle");
  if (spec !== undefined && !rowFiles && !isRowFormat(format)) {
    throw new UsageError("--spec is only for plain rows; give --from or --to with rows, csv or tsv");
  }
  if (decimalComma && !rowFiles?.some((file) => file.format !== "rows")) {
    throw new UsageError("--decimal-comma is only for reading CSV");
  }
}

function write(
  { options, schemas, target }: Job,
  type: MessageClass,
  messages: AsyncIterable<Message>,
  rows: Rows | undefined,
  warnings: WarningOptions,
): Promise<void> {
  const { format } = target;
  return withWriters(target, async (outputs) => {
    const ordered = orderMessages(type, messages, options);
    if (isRowFormat(format)) {
      const { writeRows } = await import("../../../dataset/tables/write.js");
      const { features, keepFormulas } = options;
      const layout = { features, spec: rows?.choice.spec, columns: rows?.columns };
      await writeRows(ordered as AsyncIterable<AnyExample>, outputs, { format, keepFormulas, ...layout, ...warnings });
    } else await writeMessages(type, ordered, outputs, { format, registry: schemas.own, ...heapBudget(), ...warnings });
    rows?.choice.checkFound();
  });
}

async function convertRows(job: Job, rowFiles: RowFile[]): Promise<void> {
  const { files, options, reading, schemas, target } = job;
  const { FeatureChoice, checkRowType, openRows } = await loadPlainRows();
  await checkReplacing(files, undefined, target, options, reading);
  const choice = await FeatureChoice.of(options);
  const source = await openRows(rowFiles, job.type, choice, options);
  const type = await schemas.loadType(source.typeName);
  checkRowType(type, target.format);
  await write(job, type, source, { choice, columns: [...choice.picker.seen] }, { onWarning });
}

/** A CSV's header needs the features of every record, so files that can be read twice are. */
async function columnsOf(
  { files, options, reading, schemas, target }: Job,
  type: MessageClass,
): Promise<string[] | undefined> {
  if ((target.format !== "csv" && target.format !== "tsv") || options.features || files.some(isPipe)) return undefined;
  const source = new MessageSource(type, files, { ...reading, onWarning: undefined }, schemas);
  return (await loadPlainRows()).featureNamesIn(options.shuffle ? source : limited(source, { limit: options.limit }));
}

async function convertMessages(job: Job, source: MessageSource): Promise<void> {
  const { options, target } = job;
  const { type } = source;
  let rows: Rows | undefined;
  if (options.features || isRowFormat(target.format)) {
    const { FeatureChoice, checkRowType } = await loadPlainRows();
    checkRowType(type, target.format);
    rows = { choice: await FeatureChoice.of(options), columns: await columnsOf(job, type) };
  }
  const messages = rows && options.features ? rows.choice.pick(source) : source;
  await explainingSource(source, (onWarning) => write(job, type, messages, rows, { onWarning }));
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
    await withWriters(target, async (outputs) => {
      if (copiesRecords) await writeRecords(orderPayloads(payloadsOf(files, reading), options), outputs);
    });
  } finally {
    await source?.close();
  }
}

export async function run(patterns: string[], options: CatOptions): Promise<void> {
  const { from, recover } = options;
  const target = chooseTarget(options);
  const schemas = await loadSchemas(options.schema);
  const type = options.type === undefined ? undefined : await schemas.loadType(options.type);
  const files = await listFiles(patterns);
  const rowFiles = await findRowFiles(files, options);
  checkFlags(options, target, rowFiles);

  const reading = { from: isRowFormat(from) ? undefined : from, recover, onWarning };
  const job = { files, options, reading, schemas, type, target };
  await (rowFiles ? convertRows(job, rowFiles) : catMessages(job));
  noteDefaultFormat(options);
}
