// What `cat` writes, where, and whether it may.
import { statSync } from "node:fs";
import { possibleFormats } from "../../../convert/detect.js";
import { type BatchWriter, writeBatched } from "../../../io/batch-writer.js";
import type { NamedSource } from "../../../io/source.js";
import { deflaterFor } from "../../../io/zlib/deflate.js";
import type { Compression } from "../../../io/zlib/inflate.js";
import type { MessageClass } from "../../../message/full-class.js";
import { destinationOf } from "../../../node/output/output-file.js";
import { openPath } from "../../inputs.js";
import { namedFormat } from "../../named-format.js";
import { STDOUT, withOutputSink } from "../../output.js";
import { replacedInputs } from "../../overwrite.js";
import { UsageError } from "../../report.js";
import { namedCompression, outputPaths, outputShardSet, withOutputs } from "../../several-outputs.js";
import { holdsRecords, openFileOfMessages } from "./files.js";
import type { CatFormat, CatOptions, ReadOptions } from "./options.js";
import { rowFormatOf } from "./row-files.js";

export interface Target {
  readonly output: string;
  readonly format: CatFormat;
  readonly compression: Compression;
  /** Whether it is stdout, a pipe or a device, which gets each message at once, and not a file that is committed. */
  readonly isStream: boolean;
}

function isStreamOutput(output: string): boolean {
  if (output === STDOUT) return true;
  if (outputShardSet(output)) return false;
  return typeof destinationOf(output) === "number" || statSync(output, { throwIfNoEntry: false })?.isFile() === false;
}

/** The flags decide, and then the output's name. */
export function chooseTarget({ to, compression: given, output = STDOUT }: CatOptions): Target {
  if (output === "") throw new UsageError("the output's name is empty");
  const compression = given ?? namedCompression(output);
  const named = namedFormat(output);
  const isStream = isStreamOutput(output);
  if (!to && !named && !isStream) {
    throw new UsageError(
      `${output}: the name means no format that tfproto writes; give --to, or a name such as NAME.tfrecord, NAME.jsonl or NAME.csv`,
    );
  }
  // CSV is the name of the family too, so a name that says tabs is no conflict.
  const format = to === "csv" && named === "tsv" ? named : (to ?? named ?? "json");
  if (compression === "zlib" && format !== "tfrecord") {
    throw new UsageError(`zlib is only for --to tfrecord; compress ${format} with gzip`);
  }
  return { output, format, compression, isStream };
}

/** Lends `use` a writer for the output, or one for each shard of `NAME@N`. */
export function withWriters(
  { output, compression }: Target,
  use: (outputs: BatchWriter[]) => Promise<void>,
): Promise<void> {
  if (outputShardSet(output)) return withOutputs([output], compression, ([shards]) => use(shards));
  return withOutputSink(output, (sink) => writeBatched(sink, (out) => use([out]), deflaterFor(compression)));
}

async function hasFormat(
  file: NamedSource,
  type: MessageClass | undefined,
  format: CatFormat,
  options: ReadOptions,
): Promise<boolean> {
  const old = await openFileOfMessages(file, options);
  try {
    if (!type) return await holdsRecords(old);
    // Its graph is JSON too, but lacks the list of its weights.
    if (format === "json" && (await (await import("./tfjs.js")).holdsTfjsModel(old))) return false;
    const formats: CatFormat[] = old.format ? [old.format] : await possibleFormats(type, old.ahead, {});
    return formats.includes(format);
  } finally {
    await old.input.close();
  }
}

/** Refuses to replace an input by another format, unless `--to` asks for that. With no type, records are copied. */
export async function checkReplacing(
  files: readonly NamedSource[],
  type: MessageClass | undefined,
  { output, format }: Target,
  options: CatOptions,
  reading: ReadOptions,
): Promise<void> {
  const replaced = replacedInputs(outputPaths(output), files);
  if (options.to) return;
  for (const path of replaced) {
    const old = openPath(path);
    const rowFormat = await rowFormatOf(old, options);
    if (rowFormat ? rowFormat === format : await hasFormat(old, type, format, reading)) continue;
    throw new UsageError(`${path}: the output would replace this input by ${format}; give --to, or another name`);
  }
}
