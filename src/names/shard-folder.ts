// Picks the shards out of a folder's files.
import { type WarningOptions, warn } from "../io/warning.js";
import { meaningOfName } from "./endings.js";
import { baseName, isHidden } from "./path.js";
import { checkShardSets } from "./shard-sets.js";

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

/** Whether a file or a folder of this name, within a folder of shards, is worth a look. */
export function mayHoldData(name: string): boolean {
  return !isHidden(name) && !isBookkeeping(name);
}

function uncompressedName(path: string): string {
  const name = baseName(path);
  return meaningOfName(name).compression === "none" ? name : name.replace(/\.[^.]*$/, "");
}

/** With nothing else there, JSON or CSV files are the data. */
function companionsAmong(paths: readonly string[]): string[] {
  const named = (pattern: RegExp): string[] => paths.filter((path) => pattern.test(uncompressedName(path)));
  const companions = named(COMPANION);
  if (companions.length < paths.length) return companions;
  const data = [TABLE, MESSAGE_TEXT].map(named).find(({ length }) => length > 0);
  const kept = new Set(data ?? paths);
  return paths.filter((path) => !kept.has(path));
}

/**
 * The data files at any depth below a folder. `paths` may list other folders' files too; `folder` is how the paths of
 * its own start, and is empty for the top. Throws if there are none, and checks the sets as `checkShardSets` does.
 */
export function shardsInFolder(
  folder: string,
  paths: readonly string[],
  options: WarningOptions | undefined,
): string[] {
  const start = folder === "" || /[/\\]$/.test(folder) ? folder : `${folder}/`;
  const files = paths.filter(
    (path) => path.startsWith(start) && path.slice(start.length).split("/").every(mayHoldData),
  );
  if (files.length === 0) throw new Error(`${folder || "."}: the folder has no data files`);

  const companions = new Set(companionsAmong(files));
  if (companions.size > 0) {
    const names = [...companions].slice(0, NAMES_SHOWN).map(baseName);
    const more = companions.size > names.length ? ` and ${companions.size - names.length} more` : "";
    const message = `left out what is not named like a shard: ${names.join(", ")}${more}`;
    warn(options, { code: "left-out", message, file: folder || "." });
  }
  const shards = files.filter((path) => !companions.has(path));
  checkShardSets(shards, options);
  return shards;
}
