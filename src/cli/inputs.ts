// From arguments to sources.

import { existsSync } from "node:fs";
import { isatty } from "node:tty";
import type { NamedSource } from "../io/source.js";
import type { Warning } from "../io/warning.js";
import { checkShardSets } from "../names/shard-sets.js";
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
  const advice = warning.isLoss ? "; to read only the other files, name each of them" : "";
  stopAtLoss({ ...warning, message: warning.message + advice });
}

/** A path, `-`, a glob, a shard set or a folder of shards. A command that goes on without a lost file gives `onWarning`. */
export async function openPattern(
  pattern: string,
  options: ListOptions = { onWarning: stopAtMissingFile },
): Promise<NamedSource[]> {
  return pattern === STDIN ? [openPath(pattern)] : openShards(pattern, options);
}

/**
 * Files that are named one by one may be a shell's expansion of a glob, or the user's pick from a set. A shard that is
 * not on the disk is then worth a warning, but no error.
 */
export function checkNamedShards(paths: readonly string[]): void {
  if (paths.length > 1)
    checkShardSets(paths, { onWarning: ({ message }) => onWarning({ message }) }, (path) => !existsSync(path));
}

/** The files that all of a command's arguments stand for, in their order. With no argument, stdin. */
export async function openInputs(patterns: readonly string[], options?: ListOptions): Promise<NamedSource[]> {
  const lists: NamedSource[][] = [];
  for (const pattern of pathsOrStdin(patterns)) lists.push(await openPattern(pattern, options));
  checkNamedShards(patterns.filter((pattern, i) => lists[i][0].name === pattern));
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
