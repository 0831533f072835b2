import type { Registry } from "@bufbuild/protobuf";
import { TooManyMessages } from "../../convert/format.js";
import { writeMessageFile } from "../../convert/write.js";
import { writeBatched } from "../../io/batch-writer.js";
import { deflaterFor } from "../../io/deflate.js";
import type { ByteSink } from "../../io/sink.js";
import type { Warning } from "../../io/warning.js";
import { EncodeError } from "../../wire/errors.js";
import { listFiles } from "../convert/files.js";
import type { CatOptions } from "../convert/options.js";
import { MessageSource, openUntyped, payloadsOf } from "../convert/source.js";
import { chooseTarget, noteDefaultFormat, protectInput, type Target } from "../convert/target.js";
import { heapBudget } from "../heap.js";
import { withOutputSink } from "../output.js";
import { onWarning, UsageError } from "../report.js";
import { loadSchemas } from "../schemas.js";

async function* firstOf<Item>(items: AsyncIterable<Item>, count: number): AsyncGenerator<Item> {
  let remaining = count;
  if (remaining === 0) return;
  for await (const item of items) {
    yield item;
    if (--remaining === 0) return;
  }
}

function limited<Item>(items: AsyncIterable<Item>, { limit }: CatOptions): AsyncIterable<Item> {
  return limit === undefined ? items : firstOf(items, limit);
}

async function copyRecords(payloads: AsyncIterable<Uint8Array>, sink: ByteSink, target: Target): Promise<void> {
  const { addRecord } = await import("../../tfrecord/write.js");
  await writeBatched(
    sink,
    async (out) => {
      for await (const payload of payloads) await addRecord(out, payload);
    },
    deflaterFor(target.compression),
  );
}

/** Writes the messages, and words what goes wrong in terms of the input and the flags. */
async function convert(
  source: MessageSource,
  sink: ByteSink,
  target: Target & { registry: Registry | undefined },
  options: CatOptions,
): Promise<void> {
  let warned: Promise<void> | undefined;
  const warnWithHint = ({ code, message }: Warning): void => {
    const { name } = source.file;
    warned = source.hint().then((hint) => onWarning({ code, message: `${name}: ${message}${hint}` }));
  };
  try {
    await writeMessageFile(source.type, limited(source, options), sink, {
      ...target,
      ...heapBudget(),
      onWarning: warnWithHint,
    });
  } catch (cause) {
    if (cause instanceof TooManyMessages) {
      throw new UsageError(`${cause.message}: use --to delimited, or --limit 1`, { cause });
    }
    if (!(cause instanceof EncodeError)) throw cause;
    const reading = `read as ${source.type.typeName} in ${source.format} format`;
    throw new Error(`${source.file.name}: ${reading}, ${cause.message}${await source.hint()}`, { cause });
  } finally {
    await warned;
  }
}

export async function run(patterns: string[], options: CatOptions): Promise<void> {
  const target = chooseTarget(options);
  if (options.recover && (options.from ?? "tfrecord") !== "tfrecord") {
    throw new UsageError("--recover is only for TFRecord files");
  }
  const schemas = await loadSchemas(options.schema);
  const type = options.type === undefined ? undefined : await schemas.loadType(options.type);
  const files = await listFiles(patterns);

  let source: MessageSource | undefined;
  if (type) source = new MessageSource(type, files, options, schemas);
  else if (target.format !== "tfrecord") source = await openUntyped(files, options, schemas);
  try {
    await protectInput(files, source?.type, target, options);
    await withOutputSink(options.output, (sink) => {
      if (source) return convert(source, sink, { ...target, registry: schemas.own }, options);
      if (target.format === "tfrecord") return copyRecords(limited(payloadsOf(files, options), options), sink, target);
      // Every file is empty, so there is no type and nothing to write.
      return writeBatched(sink, () => {}, deflaterFor(target.compression));
    });
  } finally {
    await source?.close();
  }
  noteDefaultFormat(options);
}
