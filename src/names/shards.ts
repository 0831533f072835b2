// A shard set is NAME-00000-of-00004 to NAME-00003-of-00004, perhaps with a suffix. NAME@4 stands for it.

export interface ShardSet {
  readonly prefix: string;
  readonly count: number;
  readonly suffix: string;
}

/** Reads `NAME@4` or `NAME@4.gz`. */
export function parseShardSet(pattern: string): ShardSet | undefined {
  const match = /^(.+)@([1-9]\d*)([^/\\@]*)$/s.exec(pattern);
  return match ? { prefix: match[1], count: Number(match[2]), suffix: match[3] } : undefined;
}

export function shardPath({ prefix, count, suffix }: ShardSet, shard: number): string {
  const padded = (number: number): string => `${number}`.padStart(5, "0");
  return `${prefix}-${padded(shard)}-of-${padded(count)}${suffix}`;
}

export function shardPaths(set: ShardSet): string[] {
  return Array.from({ length: set.count }, (_, shard) => shardPath(set, shard));
}

/** The set that a shard's path belongs to, and the shard's number in it. */
export function parseShardPath(path: string): { set: ShardSet; shard: number } | undefined {
  const match = /^(.+)-(\d{5,})-of-(\d{5,})([^/\\]*)$/s.exec(path);
  if (!match) return undefined;
  return { set: { prefix: match[1], count: Number(match[3]), suffix: match[4] }, shard: Number(match[2]) };
}
