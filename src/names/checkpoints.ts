// A checkpoint is `PREFIX.index` with `PREFIX.data-SSSSS-of-NNNNN`, and in TensorFlow 1 its graph, `PREFIX.meta`.
import { folderOf, isSavedModelName, SAVED_MODEL_PREFIX } from "./models.js";
import { baseName } from "./path.js";
import { shardPath } from "./shards.js";

const DATA_SUFFIX = /\.data-\d{5,}-of-\d{5,}$/;
/** TensorFlow writes a checkpoint's parts in a folder and then joins them, and writes each file under a passing name. */
const UNFINISHED = /_temp(_[0-9a-f]+)?\/part(-\d+-of-\d+)?\.[^/]*$|\.tempstate\d+$|(^|\/)checkpoint\.tmp[0-9a-f]+$/;

/** Whether this is a file that an interrupted save has left. */
export function isUnfinishedSaveName(name: string): boolean {
  return UNFINISHED.test(name);
}

/** Whether this is the file that says which of a folder's checkpoints is the latest. */
export function isCheckpointStateName(name: string): boolean {
  return baseName(name) === "checkpoint";
}

export function isCheckpointDataName(name: string): boolean {
  return DATA_SUFFIX.test(name);
}

/** Whether this is named as the files are in which Keras saves weights in place of a checkpoint. */
export function isKerasFileName(name: string): boolean {
  return /\.(keras|h5|hdf5)$/.test(name);
}

export function checkpointIndexName(prefix: string): string {
  return `${prefix}.index`;
}

export function checkpointDataName(prefix: string, shard: number, count: number): string {
  return shardPath({ prefix: `${prefix}.data`, count, suffix: "" }, shard);
}

/** The checkpoint that an index, a data file, a meta graph or a SavedModel's file belongs to. Any other name is given back. */
export function checkpointPrefixOf(name: string): string {
  if (isSavedModelName(name)) return folderOf(name) + SAVED_MODEL_PREFIX;
  return isCheckpointDataName(name) ? name.replace(DATA_SUFFIX, "") : name.replace(/\.(index|meta)$/, "");
}

export function isSavedModelPrefix(prefix: string): boolean {
  return `/${prefix}`.endsWith(`/${SAVED_MODEL_PREFIX}`);
}

/** The folder that a user would give for a checkpoint. */
export function checkpointFolderOf(prefix: string): string {
  return isSavedModelPrefix(prefix) ? prefix.slice(0, -SAVED_MODEL_PREFIX.length) : folderOf(prefix);
}

/** The prefix of every index. */
export function checkpointPrefixesIn(names: readonly string[]): string[] {
  // macOS leaves a `._NAME` beside each file that it copies.
  return names.filter((name) => name.endsWith(".index") && !baseName(name).startsWith("._")).map(checkpointPrefixOf);
}

/** The checkpoints to choose among. Record files have indexes too, so those with data files are preferred. */
export function likelyCheckpointsIn(names: readonly string[]): string[] {
  const withData = new Set(names.filter(isCheckpointDataName).map(checkpointPrefixOf));
  const finished = checkpointPrefixesIn(names.filter((name) => !isUnfinishedSaveName(name)));
  const whole = finished.filter((prefix) => withData.has(prefix));
  return whole.length > 0 ? whole : finished;
}

/** The prefix, among those that are there, that a path in the `checkpoint` file of `folder` stands for. */
export function resolveStatePath(path: string, folder: string, prefixes: readonly string[]): string | undefined {
  const parts = path.split(/[/\\]+/).filter((part) => part !== ".");
  if (parts[0] === "..") {
    // It was meant to lead out of the folder, so a checkpoint of the same name inside is another one.
    const resolved = folder.split("/").slice(0, -1);
    for (const part of parts) {
      if (part === ".." && (resolved.at(-1) ?? "..") !== "..") resolved.pop();
      else resolved.push(part);
    }
    return prefixes.find((prefix) => prefix === resolved.join("/"));
  }
  // An absolute path goes stale when its folder is moved, so ever shorter ends of the path are tried.
  return parts.map((_, start) => folder + parts.slice(start).join("/")).find((prefix) => prefixes.includes(prefix));
}
