import type { Message } from "@bufbuild/protobuf";
import { createDeflater } from "#zlib";
import { type Compression, peek } from "../../io/inflate.js";
import type { NamedSource } from "../../io/source.js";
import type { MessageClass } from "../../message/full-class.js";
import { type Format, formatByName } from "../convert/formats.js";
import { type Opened, openForReading, secondOpinion } from "../convert/open.js";
import { readAs } from "../convert/read.js";
import { ConversionError, writeAs, writeRecords } from "../convert/write.js";
import { openPattern } from "../inputs.js";
import { type Output, withOutput } from "../output.js";
import { messageOf, onWarning, UsageError } from "../report.js";
import { loadType } from "../schemas.js";

interface Options {
  type?: string;
  from?: Format;
  to?: Format;
  compression?: Compression;
  limit?: number;
  recover?: boolean;
  output?: string;
}

async function* limited<Item>(items: AsyncIterable<Item>, limit = Number.POSITIVE_INFINITY): AsyncGenerator<Item> {
  let remaining = limit;
  if (remaining === 0) return;
  for await (const item of items) {
    yield item;
    if (--remaining === 0) return;
  }
}

/** Copies records as they are, so their type need not be known. */
async function* rawRecords(files: NamedSource[], { from, recover }: Options): AsyncGenerator<Uint8Array> {
  const { readFramed } = await import("../../tfrecord/read.js");
  const { copyPayload, records } = await import("../../tfrecord/find-records.js");
  const options = { recover, onWarning, compression: "none" } as const;
  for (const file of files) {
    const { input, format = "tfrecord" } = await openForReading(file, { from, recover, needsType: false });
    if (format !== "tfrecord") throw new UsageError(`${file.name}: give --type to convert ${format} to tfrecord`);
    yield* readFramed(input, options, (name) => records(options, name, copyPayload));
  }
}

async function* messagesOf(opened: Opened, type: MessageClass, recover: boolean): AsyncGenerator<Message> {
  const { file, input, format } = opened;
  if (!format) return;
  // A failed export leaves an empty file, which is also a valid message with no field set.
  const isStream = format === "tfrecord" || format === "delimited";
  if (!isStream && (await peek(input, 1)).length === 0) onWarning({ message: `${file.name}: the file is empty` });
  try {
    yield* readAs(format, type, input, recover);
  } catch (error) {
    const reason = messageOf(error).replace(`${file.name}: `, "");
    throw new Error(
      `${file.name}: cannot read as ${type.typeName} in ${format} format: ${reason}${await secondOpinion(opened, type.typeName)}`,
    );
  }
}

async function convert(
  files: NamedSource[],
  given: MessageClass | undefined,
  to: Format,
  options: Options,
  out: Output,
): Promise<void> {
  const { from, recover = false } = options;
  const rest = [...files];
  let current: Opened;
  // Empty shards say nothing of the type.
  do current = await openForReading(rest.shift() as NamedSource, { from, recover, needsType: !given });
  while (!given && !current.typeName && rest.length > 0);
  const type = given ?? (current.typeName && (await loadType(current.typeName)));
  if (!type) return;

  async function* messages(of: MessageClass): AsyncGenerator<Message> {
    yield* messagesOf(current, of, recover);
    for (const file of rest) {
      current = await openForReading(file, { from, recover, needsType: false });
      yield* messagesOf(current, of, recover);
    }
  }
  const warnOfLoss = async (): Promise<void> =>
    onWarning({
      message: `${current.file.name}: ${to} output drops fields that are unknown to ${type.typeName}${await secondOpinion(current, type.typeName)}`,
    });
  try {
    await writeAs(to, type, limited(messages(type), options.limit), out, warnOfLoss);
  } catch (error) {
    if (!(error instanceof ConversionError)) throw error;
    const hint = await secondOpinion(current, type.typeName);
    throw new Error(
      `${current.file.name}: read as ${type.typeName} in ${current.format} format, ${error.message}${hint}`,
    );
  } finally {
    await current.input.close();
  }
}

export async function run(patterns: string[], options: Options): Promise<void> {
  const { output = "" } = options;
  const to = options.to ?? formatByName(output) ?? "json";
  const compression = options.compression ?? (output.endsWith(".gz") ? "gzip" : "none");
  if (compression === "zlib" && to !== "tfrecord") throw new UsageError("--compression zlib is only for --to tfrecord");
  if (options.recover && (options.from ?? "tfrecord") !== "tfrecord")
    throw new UsageError("--recover is only for TFRecord files");
  const type = options.type === undefined ? undefined : await loadType(options.type);
  const files = (await Promise.all(patterns.map(openPattern))).flat();
  await withOutput(
    (out) =>
      to === "tfrecord" && !type
        ? writeRecords(out, limited(rawRecords(files, options), options.limit))
        : convert(files, type, to, options, out),
    options.output,
    compression === "none" ? undefined : createDeflater(compression),
  );
}
