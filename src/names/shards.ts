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
