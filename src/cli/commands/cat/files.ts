// From `cat`'s arguments to open files.
import { formatByName, isFormat } from "../../../convert/formats/registry.js";
import { type MessageFile, openMessageFile } from "../../../convert/read.js";
import type { Identity } from "../../../inspect/identify.js";
import type { NamedSource } from "../../../io/source.js";
import { peek } from "../../../io/zlib/inflate.js";
import { HEADER_BYTES, startsWithRecord } from "../../../tfrecord/layout.js";
import { openInputs, pathsOrStdin } from "../../inputs.js";
import { modelFileOr } from "../../model-folder.js";
import { UsageError } from "../../report.js";
import type { ReadOptions } from "./options.js";

/** A model's folder stands for the message in it. */
export async function listFiles(patterns: readonly string[], isPartial: boolean | undefined): Promise<NamedSource[]> {
  return openInputs(await Promise.all(pathsOrStdin(patterns).map(modelFileOr)), isPartial);
}

export function openFileOfMessages(file: NamedSource, { from, recover, onWarning }: ReadOptions): Promise<MessageFile> {
  return openMessageFile(file, { format: from, recover, onWarning });
}

/** What the content shows, or undefined for an empty file. */
async function identifyContent({ ahead, input }: MessageFile): Promise<Identity | undefined> {
  const { identify } = await import("../../../inspect/identify.js");
  const found = await identify(ahead, undefined);
  if (found.format !== "empty") return found;
  // This raises the damage of a compressed stream, if that is why there are no bytes.
  await peek(input, 1);
  return undefined;
}

/** Plain rows look like any other JSON or text, so only the user can say that a file holds them. */
function rowsHint({ kind, format, type }: Identity): string {
  if (kind === "text") return ", or --from csv if it is a table";
  return format === "json" && type === null ? ", or --from rows if it holds plain rows" : "";
}

/** The type and the format that the content shows, or undefined for an empty file. */
export async function recognize(file: MessageFile): Promise<{ typeName: string; file: MessageFile } | undefined> {
  const found = await identifyContent(file);
  if (!found) return undefined;
  const { kind, type, candidates, description } = found;
  if (kind === "foreign" || kind === "checkpoint") {
    throw new UsageError(`${file.input.file}: cannot read this as messages: it is ${description}`);
  }
  if (type === null) {
    const clue = candidates.length > 0 ? `it could be ${candidates.join(" or ")}` : `it is ${description}`;
    throw new UsageError(`${file.input.file}: cannot tell the message type (${clue}); give --type${rowsHint(found)}`);
  }
  const seen = isFormat(found.format) ? found.format : undefined;
  return { typeName: type, file: { ...file, format: file.format ?? seen } };
}

/** Whether a file of unknown type holds records, or nothing. */
export async function holdsRecords(file: MessageFile): Promise<boolean> {
  if (file.format) return file.format === "tfrecord";
  if (startsWithRecord(await peek(file.ahead, HEADER_BYTES))) return true;
  const seen = (await identifyContent(file))?.format ?? "tfrecord";
  return (isFormat(seen) ? seen : formatByName(file.input.file ?? "")) === "tfrecord";
}
