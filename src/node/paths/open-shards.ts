// From a path, a folder, a glob or NAME@N to the files that it stands for.
import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { warn } from "../../io/warning.js";
import { mayHoldData, shardsInFolder } from "../../names/shard-folder.js";
import { checkShardSets } from "../../names/shard-sets.js";
import { parseShardSet, type ShardSet, shardPath } from "../../names/shards.js";
import { checkPath, type FileSource, openFile } from "./file-source.js";
import type { Match } from "./glob.js";
import { type ListOptions, tidyPath, walk } from "./listing.js";

const WILDCARD = /[*?[{\\]/;

/** The suffix that the set's files have, when the pattern gave none. */
async function findSuffix(set: ShardSet): Promise<string> {
  const first = shardPath(set, 0);
  if (existsSync(first)) return "";
  const names = (await readdir(dirname(first))).filter((name) => name.startsWith(basename(first)));
  // The shortest, so that a companion such as NAME.tfrecord.idx does not count.
  const [suffix = "", ...others] = names
    .map((name) => name.slice(basename(first).length))
    .sort((a, b) => a.length - b.length);
  const rival = others.find((other) => !other.startsWith(suffix));
  const name = `${set.prefix}@${set.count}`;
  if (rival) throw new Error(`${name} could be ${name}${suffix} or ${name}${rival}: name one`);
  return suffix;
}

async function shardsOfSet(given: ShardSet): Promise<string[]> {
  const set = { ...given, suffix: given.suffix || (await findSuffix(given)) };
  const paths: string[] = [];
  for (let shard = 0; shard < set.count; shard++) {
    const path = shardPath(set, shard);
    if (!existsSync(path)) throw new Error(`${path}: this shard of ${set.prefix}@${set.count} is missing`);
    paths.push(path);
  }
  return paths;
}

async function shardsOfFolder(folder: string, options: ListOptions | undefined): Promise<string[]> {
  const root = tidyPath(folder);
  const entries = await walk({ name: root, path: root }, mayHoldData, options);
  const files = entries.filter(({ isFolder }) => !isFolder).map(({ path }) => path);
  return shardsInFolder(root, files, options);
}

/** A shell would have passed these folders on, so their files may be expected. */
function warnOfFolders(matches: readonly Match[], options: ListOptions | undefined): void {
  const entered = new Set(matches.map(({ path }) => resolve(dirname(path))));
  for (const { path, isFolder } of matches) {
    if (!isFolder || entered.has(resolve(path))) continue;
    warn(options, { code: "left-out", message: "left out, because it is a folder among files", file: path });
  }
}

/** The files that a glob matches or, if it matches only folders, their shards. */
async function shardsOfGlob(pattern: string, options: ListOptions | undefined): Promise<string[]> {
  const { glob, nameMatcher } = await import("./glob.js");
  const matches = await glob(pattern, options);
  const files = matches.filter(({ isFolder }) => !isFolder).map(({ path }) => path);
  checkShardSets(files, options, nameMatcher(pattern));
  if (files.length > 0) {
    warnOfFolders(matches, options);
    return files;
  }
  const lists: string[][] = [];
  for (const { path } of matches) lists.push(await shardsOfFolder(path, options));
  return [...new Set(lists.flat())];
}

async function matchingPaths(pattern: string, options: ListOptions | undefined): Promise<string[]> {
  const set = parseShardSet(pattern);
  const isGlob = WILDCARD.test(pattern);
  const found = await stat(pattern).catch((error: NodeJS.ErrnoException) => {
    if (!set && !isGlob && error.code !== "ENOENT") throw error;
  });
  if (found) return found.isDirectory() ? shardsOfFolder(pattern, options) : [pattern];
  if (set && !WILDCARD.test(set.suffix)) return shardsOfSet(set);
  return isGlob ? shardsOfGlob(pattern, options) : [];
}

/**
 * The files that a path, a folder of shards, a glob or `name@N` stands for, in name order. It rejects if there are
 * none, if a shard is missing, or if two shard sets have one name. In a folder it skips hidden files, `_SUCCESS` and
 * checksums. With `onWarning`, a folder or a glob gives what is left of a set.
 */
export async function openShards(pattern: string | URL, options?: ListOptions): Promise<FileSource[]> {
  const path = checkPath(pattern);
  const paths = await matchingPaths(path, options);
  if (paths.length === 0) throw new Error(`${path}: no such file`);
  return paths.map((match) => openFile(match));
}
