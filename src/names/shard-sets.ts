// Which files are the shards of one set, going by names such as train-00001-of-00004, and whether a set is whole.
import { type WarningOptions, warnOfLoss } from "../io/warning.js";
import { meaningOfName } from "./endings.js";

/** Other writers use underscores, or fewer digits. */
const NUMBERED = /^(.*(?:^|[-_./\\]))(\d{1,6})([-_]of[-_])(\d{1,6})(?!\d)([^/\\]*)$/s;
/** Some writers put a hash of each shard's content after its count. */
const HASH = /^-[\da-f]{8,}/;

interface Shard {
  readonly path: string;
  /** What the paths of a set share, whatever their count and their compression. */
  readonly setName: string;
  readonly number: number;
  readonly count: number;
  /** The path that another shard of the set would have. */
  sibling(number: number): string;
}

/** Without the endings that say only how the records are stored. */
function bareSuffix(suffix: string): string {
  const ending = /\.[^.]*$/.exec(suffix)?.[0] ?? "";
  const { compression, isRecordName } = meaningOfName(ending);
  return compression !== "none" || isRecordName ? bareSuffix(suffix.slice(0, -ending.length)) : suffix;
}

function parseShard(path: string): Shard | undefined {
  const match = NUMBERED.exec(path);
  if (!match) return undefined;
  const [, prefix, digits, of, count, suffix] = match;
  return {
    path,
    setName: `${prefix}@${bareSuffix(suffix.replace(HASH, ""))}`,
    number: Number(digits),
    count: Number(count),
    sibling: (number) => prefix + `${number}`.padStart(digits.length, "0") + of + count + suffix,
  };
}

/** The shards of each set, by number. Throws for two sets of one name, which would give their records twice. */
function setsAmong(paths: readonly string[]): Map<number, Shard>[] {
  const sets = new Map<string, Map<number, Shard>>();
  for (const shard of [...new Set(paths)].map(parseShard)) {
    if (!shard) continue;
    const set = sets.get(shard.setName) ?? new Map<number, Shard>();
    const [first = shard] = set.values();
    const rival = first.count === shard.count ? set.get(shard.number) : first;
    if (rival)
      throw new Error(`${rival.path} and ${shard.path} are of two shard sets with one name; keep or name one set`);
    sets.set(shard.setName, set.set(shard.number, shard));
  }
  return [...sets.values()];
}

/** Most sets count from 0. One that has a shard numbered like its count may start at 1. */
function* missingFrom(set: Map<number, Shard>): Generator<string> {
  const [{ count, sibling }] = set.values();
  const first = set.has(count) && !set.has(0) ? 1 : 0;
  for (let number = first; number < count; number++) if (!set.has(number)) yield sibling(number);
}

function warnOfMissing(set: Map<number, Shard>, file: string, options: WarningOptions | undefined): void {
  const [{ count }] = set.values();
  const message = `this shard is missing; found ${set.size} of the set's ${count}`;
  warnOfLoss(options, { code: "unreadable-file", message, file });
}

/**
 * Checks files that are to be read as one. Two sets of one name are an error, and a set that lacks a shard is a loss.
 * `wasAskedFor` says whether a path that is not among them would have been, if its file were there.
 */
export function checkShardSets(
  paths: readonly string[],
  options: WarningOptions | undefined,
  wasAskedFor: (path: string) => boolean = () => true,
): void {
  for (const set of setsAmong(paths)) {
    const missing = [...missingFrom(set)].find(wasAskedFor);
    if (missing) warnOfMissing(set, missing, options);
  }
}

/**
 * `checkShardSets` for files that were named one by one, as a shell names a glob's matches. One shard alone is a pick,
 * and so are several that leave out a shard that `exists`. Otherwise they stand for their whole set.
 */
export function checkNamedShards(
  paths: readonly string[],
  options: WarningOptions | undefined,
  exists: (path: string) => boolean,
): void {
  for (const set of setsAmong(paths)) {
    const unnamed = set.size > 1 ? [...missingFrom(set)] : [];
    if (unnamed.length > 0 && !unnamed.some(exists)) warnOfMissing(set, unnamed[0], options);
  }
}

/** Those of `paths` that are of the same set as `path`. A file with no shard's name is a set by itself. */
export function sameShardSet(path: string, paths: readonly string[]): string[] {
  const shard = parseShard(path);
  if (!shard) return [path];
  return paths.filter((other) => {
    const { setName, count } = parseShard(other) ?? {};
    return setName === shard.setName && count === shard.count;
  });
}
