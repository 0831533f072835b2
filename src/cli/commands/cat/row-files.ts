// Tells which of `cat`'s files hold plain rows.
import { statSync } from "node:fs";
import { openAnything } from "../../../convert/open.js";
import type { RowFile } from "../../../dataset/tables/read.js";
import { isRowFormat, type RowFormat, rowFormatByName } from "../../../dataset/tables/row-formats.js";
import type { NamedSource } from "../../../io/source.js";
import { peek } from "../../../io/zlib/inflate.js";
import { HEADER_BYTES, startsWithRecord } from "../../../tfrecord/layout.js";
import { STDIN_NAME } from "../../inputs.js";
import { UsageError } from "../../report.js";
import type { CatOptions } from "./options.js";

/** Whether a file can be read only once. On some systems that is so of `/dev/stdin`, even if it leads to a file. */
export function isPipe({ name }: NamedSource): boolean {
  return name === STDIN_NAME || /^\/dev\/(stdin$|fd\/)/.test(name) || !statSync(name).isFile();
}

/** Records and JSON are known by their content, whatever their name. */
async function holdsMessages(file: NamedSource): Promise<boolean> {
  const { ahead } = await openAnything(file);
  try {
    const head = await peek(ahead, HEADER_BYTES);
    return startsWithRecord(head) || new TextDecoder().decode(head).startsWith('{"');
  } finally {
    await ahead.close();
  }
}

export async function rowFormatOf(file: NamedSource, { from }: CatOptions): Promise<RowFormat | undefined> {
  if (from) return isRowFormat(from) ? from : undefined;
  const named = rowFormatByName(file.name);
  return named && (isPipe(file) || !(await holdsMessages(file))) ? named : undefined;
}

/** Undefined if the files hold messages. */
export async function findRowFiles(files: readonly NamedSource[], options: CatOptions): Promise<RowFile[] | undefined> {
  const rowFiles: RowFile[] = [];
  let other: NamedSource | undefined;
  for (const file of files) {
    const format = await rowFormatOf(file, options);
    if (format) rowFiles.push({ file, format, isPipe: isPipe(file) });
    else other ??= file;
  }
  if (rowFiles.length === 0) return undefined;
  if (!other) return rowFiles;
  const fault = `${rowFiles[0].file.name} holds plain rows, and ${other.name} is not named so`;
  throw new UsageError(`${fault}; give --from if they have one format, or else convert them separately`);
}
