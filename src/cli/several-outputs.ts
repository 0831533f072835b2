// Outputs that appear together: the shards of `NAME@N`, and the parts of a split.
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { BatchWriter } from "../io/batch-writer.js";
import type { Compression } from "../io/zlib/inflate.js";
import { compressionForName } from "../names/endings.js";
import { parseShardSet, type ShardSet, shardPaths } from "../names/shards.js";
import { destinationOf } from "../node/output/output-file.js";
import { OutputSet } from "../node/output/output-set.js";
import { withCleanUp } from "./clean-up.js";
import { checkNoFailure } from "./output.js";
import { identityOf } from "./overwrite.js";
import { printError, UsageError } from "./report.js";

/** A shard's number has five digits. A larger count is more likely a date or a time. */
const MAX_SHARDS = 99_999;

/** The set that an output's name asks for. A name such as `icon@2x.pb` asks for none. */
export function outputShardSet(name: string): ShardSet | undefined {
  const count = /@(\d+)([-_.][^/\\@]*)?$/.exec(name)?.[1];
  if (count === undefined) return undefined;
  const set = parseShardSet(name);
  if (set && set.count <= MAX_SHARDS) return set;
  throw new UsageError(`${name}: NAME@N takes a name, and from 1 to ${MAX_SHARDS} shards with no leading zero`);
}

/** The files that an output's name stands for. */
export function outputPaths(name: string): string[] {
  const set = outputShardSet(name);
  return set ? shardPaths(set) : [name];
}

export function namedCompression(name: string): Compression {
  try {
    return compressionForName(name);
  } catch (error) {
    throw new UsageError((error as Error).message, { cause: error });
  }
}

/** Refuses two names for one file, of which the second would replace the first. */
function checkDistinct(paths: readonly string[]): void {
  const seen = new Map<string | number, string>();
  for (const path of paths) {
    const file = identityOf(path) ?? destinationOf(path);
    const earlier = seen.get(file);
    // Any number of outputs may be thrown away.
    if (earlier !== undefined && file !== "/dev/null") throw new UsageError(`${earlier} and ${path} are the same file`);
    seen.set(file, path);
  }
}

/** A closed stdout ends the process, quietly by default. That would hide the loss of the other outputs. */
function reportClosedPipe({ code }: NodeJS.ErrnoException): void {
  if (code === "EPIPE") printError(new Error("<stdout>: the pipe was closed early, so no other output was written"));
}

/** Gives the writer for each next item, since the shards of a set take turns. */
export function inTurn<Writer>(writers: readonly Writer[]): () => Writer {
  let turn = 0;
  return () => writers[turn++ % writers.length];
}

/**
 * Lends `use` the writers of each name, which is a path or `NAME@N`. If `use` succeeds all the files appear, and
 * otherwise none does. With no `compression`, each file has the one that its name says.
 */
export async function withOutputs(
  names: readonly string[],
  compression: Compression | undefined,
  use: (outputs: BatchWriter[][]) => Promise<void>,
): Promise<void> {
  if (compression === undefined) for (const name of names) namedCompression(name);
  const pathsByName = names.map(outputPaths);
  for (const name of names) if (outputShardSet(name)) mkdirSync(dirname(name), { recursive: true });
  const paths = pathsByName.flat();
  checkDistinct(paths);
  let files: OutputSet | undefined;
  const write = async (): Promise<void> => {
    files = new OutputSet(paths, compression);
    const unclaimed = [...files.writers];
    await use(pathsByName.map(({ length }) => unclaimed.splice(0, length)));
    checkNoFailure(names);
    await files.complete();
  };
  if (paths.length > 1) process.stdout.prependListener("error", reportClosedPipe);
  await withCleanUp(() => files?.discard(), write);
}
