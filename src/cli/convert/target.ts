// What `cat` writes, and whether it may.
import { statSync } from "node:fs";
import { possibleFormats } from "../../convert/detect.js";
import { formatByName, type MessageFormat } from "../../convert/formats.js";
import { compressionForName } from "../../io/file-names.js";
import type { Compression } from "../../io/inflate.js";
import type { NamedSource } from "../../io/source.js";
import type { MessageClass } from "../../message/full-class.js";
import { openPath } from "../inputs.js";
import { STDOUT } from "../output.js";
import { replacedInput } from "../overwrite.js";
import { printNote, UsageError } from "../report.js";
import { holdsRecords, openFileOfMessages } from "./files.js";
import type { CatOptions } from "./options.js";

export interface Target {
  readonly format: MessageFormat;
  readonly compression: Compression;
}

function namedCompression(output: string): Compression {
  try {
    return compressionForName(output);
  } catch (cause) {
    throw new UsageError((cause as Error).message, { cause });
  }
}

/** The flags decide, and then the output's name. */
export function chooseTarget({ to, compression: given, output = STDOUT }: CatOptions): Target {
  const format = to ?? formatByName(output) ?? "json";
  const compression = given ?? namedCompression(output);
  if (compression === "zlib" && format !== "tfrecord") {
    throw new UsageError(`zlib is only for --to tfrecord; compress ${format} with gzip`);
  }
  return { format, compression };
}

/** Says so if a file was given JSON only because its name means nothing. A device or a pipe has no such name. */
export function noteDefaultFormat({ to, output = STDOUT }: CatOptions): void {
  if (to || output === STDOUT || output.startsWith("/dev/") || formatByName(output)) return;
  if (statSync(output).isFile()) printNote(`wrote JSON, as the name ${output} tells of no format; --to chooses one`);
}

/** Refuses to replace an input by another format, unless `--to` asks for that. With no type, records are copied. */
export async function protectInput(
  files: readonly NamedSource[],
  type: MessageClass | undefined,
  { format }: Target,
  options: CatOptions,
): Promise<void> {
  const { output, to } = options;
  if (!replacedInput(output, files) || output === undefined || to) return;
  const old = await openFileOfMessages(openPath(output), options);
  try {
    if (!type && (await holdsRecords(old))) return;
    if (old.format === format) return;
    if (type && !old.format && (await possibleFormats(type, old.ahead, {})).includes(format)) return;
  } finally {
    await old.input.close();
  }
  throw new UsageError(`${output}: the output would replace this input by ${format}; give --to, or another name`);
}
