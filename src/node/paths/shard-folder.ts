// Picks the shards out of a folder.
import { basename } from "node:path";
import { warn } from "../../io/warning.js";
import { meaningOfName } from "../../names/endings.js";
import { parseShardPath, type ShardSet, shardPath } from "../../names/shards.js";
import { type ListOptions, tidyPath, walk } from "./listing.js";

/** What Spark, Hadoop and Beam keep beside their output: `_SUCCESS` and its like, and unfinished work. */
const MARKER = /^(_(success|temporary|(common_|spark_)?metadata|logs|started|committed)|beam-temp-)|_\$folder\$$/i;
const CHECKSUM = /\.(crc|crc32c?|md5|sha\d*)(sum)?$|^((md5|sha\d+)sums?|checksums?)(\.\w+)?$/i;
/** What describes a data set, such as its index, its label map or TensorFlow Datasets' `features.json`. */
const COMPANION = /\.(csv|html|idx|index|tfindex|json|log|md|pbtxt|py|sh|tsv|txt|ya?ml)$|^(readme|licen[cs]e|notice)$/i;
const TABLE = /\.[ct]sv$/i;
const MESSAGE_TEXT = /\.(json|pbtxt)$/i;
const NAMES_SHOWN = 3;

/** Whether a name is that of a marker or a checksum, which say nothing about the data beside them. */
export function isBookkeeping(name: string): boolean {
  return CHECKSUM.test(name) || (MARKER.test(name) && !meaningOfName(name).isRecordName);
}

function mayHoldData(name: string): boolean {
  return !name.startsWith(".") && !isBookkeeping(name);
}

/** With nothing else there, JSON or CSV files are the data. */
function companionsAmong(paths: readonly string[]): string[] {
  const named = (pattern: RegExp): string[] => paths.filter((path) => pattern.test(basename(path)));
  const companions = named(COMPANION);
  if (companions.length < paths.length) return companions;
  const data = [TABLE, MESSAGE_TEXT].map(named).find(({ length }) => length > 0);
  const kept = new Set(data ?? paths);
  return paths.filter((path) => !kept.has(path));
}

/** Warns of each set of which the folder has only some shards. */
function warnOfMissingShards(paths: readonly string[], options: ListOptions | undefined): void {
  const sets = new Map<string, { set: ShardSet; shards: Set<number> }>();
  for (const path of paths) {
    const parsed = parseShardPath(path);
    if (!parsed) continue;
    const key = shardPath(parsed.set, 0);
    const found = sets.get(key) ?? { set: parsed.set, shards: new Set<number>() };
    sets.set(key, found);
    found.shards.add(parsed.shard);
  }
  for (const { set, shards } of sets.values()) {
    if (shards.size >= set.count) continue;
    let missing = 0;
    while (shards.has(missing)) missing++;
    const message = `this shard is missing; the folder has ${shards.size} of the set's ${set.count}`;
    warn(options, { code: "unreadable-file", message, file: shardPath(set, missing) });
  }
}

/** The data files at any depth below a folder, in name order. It rejects if there are none. */
export async function shardsInFolder(folder: string, options: ListOptions | undefined): Promise<string[]> {
  const root = tidyPath(folder);
  const entries = await walk({ name: root, path: root }, mayHoldData, options);
  const files = entries.filter(({ isFolder }) => !isFolder).map(({ path }) => path);
  if (files.length === 0) throw new Error(`${folder}: the folder has no data files`);

  const companions = new Set(companionsAmong(files));
  if (companions.size > 0) {
    const names = [...companions].slice(0, NAMES_SHOWN).map((path) => basename(path));
    const more = companions.size > names.length ? ` and ${companions.size - names.length} more` : "";
    warn(options, {
      code: "left-out",
      message: `left out what is not named like a shard: ${names.join(", ")}${more}`,
      file: folder,
    });
  }
  const shards = files.filter((path) => !companions.has(path));
  warnOfMissingShards(shards, options);
  return shards;
}
