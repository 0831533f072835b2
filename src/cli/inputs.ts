// From arguments to sources.

import { existsSync } from "node:fs";
import { isatty } from "node:tty";
import type { NamedSource } from "../io/source.js";
import type { Warning } from "../io/warning.js";
import { checkNamedShards } from "../names/shard-sets.js";
import { openFile } from "../node/paths/file-source.js";
import type { ListOptions } from "../node/paths/listing.js";
import { openShards } from "../node/paths/open-shards.js";
import { onWarning, stopAtLoss, UsageError } from "./report.js";

export const STDIN = "-";
export const STDIN_NAME = "<stdin>";

/** The argument of a command, or `-` if it was given none and stdin is not a terminal. */
export function pathOrStdin(path: string | undefined): string {
  if (path === "") throw new UsageError("a file's name is empty");
  if (path !== undefined) return path;
  if (isatty(0)) throw new UsageError("give a file to read, or pipe one to standard input");
  return STDIN;
}

/** `pathOrStdin`, for a command that takes several. */
export function pathsOrStdin(paths: readonly string[]): string[] {
  if (paths.indexOf(STDIN) !== paths.lastIndexOf(STDIN))
    throw new UsageError("standard input (-) can be read only once");
  return paths.length > 0 ? paths.map(pathOrStdin) : [pathOrStdin(undefined)];
}

export function openPath(path: string): NamedSource {
  return path === STDIN ? { name: STDIN_NAME, source: process.stdin } : openFile(path);
}

/** Reading on without some files would put only part of the data in an output. */
function stopAtMissingFile(warning: Warning): void {
  const advice = warning.isLoss ? "; give --partial to read the other files" : "";
  stopAtLoss({ ...warning, message: warning.message + advice });
}

/** Tells of the loss, and leaves the exit code alone. */
function acceptMissingFile({ message }: Warning): void {
  onWarning({ message });
}

/** A path, `-`, a glob, a shard set or a folder of shards. A command that goes on without a lost file gives `onWarning`. */
export async function openPattern(
  pattern: string,
  options: ListOptions = { onWarning: stopAtMissingFile },
): Promise<NamedSource[]> {
  return pattern === STDIN ? [openPath(pattern)] : openShards(pattern, options);
}

/** The files that all of a command's arguments stand for, in their order. With no argument, stdin. */
export async function openInputs(patterns: readonly string[], isPartial: boolean | undefined): Promise<NamedSource[]> {
  const options = { onWarning: isPartial ? acceptMissingFile : stopAtMissingFile };
  const lists: NamedSource[][] = [];
  for (const pattern of pathsOrStdin(patterns)) lists.push(await openPattern(pattern, options));
  const named = patterns.filter((pattern, i) => lists[i][0].name === pattern);
  checkNamedShards(named, options, existsSync);
  return lists.flat();
}

/** Tests text against a regular expression. With none, all text passes. */
export function matcher(pattern: string | undefined, flags = ""): (text: string) => boolean {
  if (pattern === undefined) return () => true;
  try {
    // A leading star is no valid expression, and can only mean what it does in a glob.
    const expression = new RegExp(pattern.replace(/^\*/, ""), flags);
    return (text) => expression.test(text);
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}
