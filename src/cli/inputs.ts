// From arguments to sources.
import type { NamedSource } from "../io/source.js";
import { openFile } from "../node/files.js";
import { openShards } from "../node/shards.js";
import { UsageError } from "./report.js";

export const STDIN = "-";

export function openPath(path: string): NamedSource {
  return path === STDIN ? { name: "<stdin>", source: process.stdin } : openFile(path);
}

/** A path, `-`, a glob or a shard set. */
export async function openPattern(pattern: string): Promise<NamedSource[]> {
  return pattern === STDIN ? [openPath(pattern)] : openShards(pattern);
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
