// A shard set is NAME-00000-of-00004 to NAME-00003-of-00004, perhaps with a suffix. NAME@4 stands for it.
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, isAbsolute } from "node:path";
import { compareText } from "../io/files.js";
import { checkPath, type FileSource, openFile } from "./files.js";

export function shardPath(prefix: string, shard: number, count: number, suffix: string): string {
  const padded = (number: number): string => `${number}`.padStart(5, "0");
  return `${prefix}-${padded(shard)}-of-${padded(count)}${suffix}`;
}

/** The suffix that the set's files have, when the pattern gave none. */
async function findSuffix(prefix: string, count: number): Promise<string> {
  const first = shardPath(prefix, 0, count, "");
  if (existsSync(first)) return "";
  const names = (await readdir(dirname(first))).filter((name) => name.startsWith(basename(first)));
  // The shortest, so that a companion such as NAME.tfrecord.idx does not count.
  const [suffix = "", ...others] = names
    .map((name) => name.slice(basename(first).length))
    .sort((a, b) => a.length - b.length);
  const rival = others.find((other) => !other.startsWith(suffix));
  if (rival)
    throw new Error(`${prefix}@${count} could be ${prefix}@${count}${suffix} or ${prefix}@${count}${rival}: name one`);
  return suffix;
}

async function shardSet(prefix: string, count: number, givenSuffix: string): Promise<string[]> {
  const suffix = givenSuffix || (await findSuffix(prefix, count));
  const paths: string[] = [];
  for (let shard = 0; shard < count; shard++) {
    const path = shardPath(prefix, shard, count, suffix);
    if (!existsSync(path)) throw new Error(`${path}: this shard of ${prefix}@${count} is missing`);
    paths.push(path);
  }
  return paths;
}

async function matchingPaths(pattern: string): Promise<string[]> {
  if (existsSync(pattern)) return [pattern];
  const set = /^(.+)@([1-9]\d*)([^/\\@]*)$/.exec(pattern);
  if (set) return shardSet(set[1], Number(set[2]), set[3]);
  const { glob } = await import("tinyglobby");
  const paths = await glob(pattern, { expandDirectories: false, absolute: isAbsolute(pattern) });
  if (paths.length === 0) throw new Error(`${pattern}: no such file`);
  return paths.sort(compareText);
}

/**
 * The files that a path, a glob or `name@N` stands for, in name order. It rejects if there are none,
 * or if a shard of the set is missing.
 */
export async function openShards(pattern: string): Promise<FileSource[]> {
  return (await matchingPaths(checkPath(pattern))).map((path) => openFile(path));
}
