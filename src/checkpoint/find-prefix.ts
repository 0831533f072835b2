// Chooses one checkpoint among a folder's files. A checkpoint is `PREFIX.index` with `PREFIX.data-SSSSS-of-NNNNN`.

import { openRanges } from "../io/range.js";
import type { NamedSource } from "../io/source.js";
import { baseName } from "../names/path.js";
import { oldFormatError } from "./bundle-index.js";
import { endsWithMagic, MAGIC } from "./table.js";

type FilesByName = ReadonlyMap<string, NamedSource>;

export const STATE_FILE = "checkpoint";
const SAVED_MODEL_PREFIX = /(^|\/)variables\/variables$/;
const DATA_SUFFIX = /\.data-\d{5,}-of-\d{5,}$/;
const LISTED_CHOICES = 10;
/** How many files are looked at for the old format, when none is named as a checkpoint's are. */
const PROBED_FILES = 16;

/** The files hold no checkpoint, as opposed to a damaged one or several. */
export class NoCheckpointError extends Error {}

/** The prefix of an index, a data file or a meta graph. Any other name is given back. */
export function prefixOf(name: string): string {
  return DATA_SUFFIX.test(name) ? name.replace(DATA_SUFFIX, "") : name.replace(/\.(index|meta)$/, "");
}

/** With its last slash, or "" at the top. */
function folderOf(name: string): string {
  return name.slice(0, name.lastIndexOf("/") + 1);
}

/** The folder that a user would give for a checkpoint. */
function homeOf(prefix: string): string {
  return SAVED_MODEL_PREFIX.test(prefix) ? prefix.replace(SAVED_MODEL_PREFIX, "$1") : folderOf(prefix);
}

function listed(prefixes: string[]): string {
  const more = prefixes.length - LISTED_CHOICES;
  return prefixes.slice(0, LISTED_CHOICES).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function prefixesIn(files: FilesByName): string[] {
  // macOS leaves a `._NAME` beside each file that it copies.
  const isIndex = (name: string): boolean => name.endsWith(".index") && !baseName(name).startsWith("._");
  return [...files.keys()].filter(isIndex).map(prefixOf);
}

/** Record files have indexes too, so a prefix that has data files is preferred to one that has none. */
function likelyPrefixes(files: FilesByName): string[] {
  const withData = new Set([...files.keys()].filter((name) => DATA_SUFFIX.test(name)).map(prefixOf));
  const all = prefixesIn(files);
  const whole = all.filter((prefix) => withData.has(prefix));
  return whole.length > 0 ? whole : all;
}

/** Throws the most exact error that there is for files that have no index. */
async function refuse(files: NamedSource[], fault: string, signal: AbortSignal | undefined): Promise<never> {
  const data = files.find(({ name }) => DATA_SUFFIX.test(name));
  if (data) throw new Error(`${prefixOf(data.name)}.index is missing, and ${data.name} cannot be read without it`);
  for (const file of files.slice(0, PROBED_FILES)) {
    const { size = 0, read } = await openRanges(file, { signal });
    if (endsWithMagic(await read(Math.max(size - MAGIC.length, 0), size))) throw oldFormatError(file.name);
  }
  throw new NoCheckpointError(fault);
}

async function findGiven(files: FilesByName, given: string, signal: AbortSignal | undefined): Promise<string> {
  const path = given.replaceAll("\\", "/").replace(/^\.\//, "");
  const prefixes = prefixesIn(files);
  const wanted = [path, prefixOf(path)];
  const exact = wanted.find((prefix) => prefixes.includes(prefix));
  if (exact !== undefined) return exact;
  // A browser starts each name with that of the chosen folder.
  const below = prefixes.filter((prefix) => wanted.includes(prefix.slice(prefix.indexOf("/") + 1)));
  if (below.length === 1) return below[0];
  const related = [...files.values()].filter(({ name }) => wanted.includes(prefixOf(name)));
  const choices = prefixes.length > 0 ? `; choose one of: ${listed(prefixes)}` : "";
  return refuse(related, `found no checkpoint with the prefix ${given}${choices}`, signal);
}

async function findLatest(files: FilesByName, state: NamedSource, signal: AbortSignal | undefined): Promise<string> {
  const { readLatestPath } = await import("./state.js");
  const latest = await readLatestPath(state, signal);
  // An absolute path goes stale when its folder is moved, so ever shorter ends of the path are tried.
  const parts = latest.split(/[/\\]+/).filter((part) => part !== ".");
  const folder = folderOf(state.name);
  const found = prefixesIn(files)
    .filter((prefix) => prefix.startsWith(folder))
    .map((prefix) => prefix.slice(folder.length))
    .filter((path) => parts.slice(-path.split("/").length).join("/") === path)
    .sort((a, b) => b.length - a.length);
  if (found.length > 0) return folder + found[0];
  const fault = latest ? `the latest checkpoint, ${latest}, is not here` : "the file names no checkpoint";
  throw new Error(`${state.name}: ${fault}; choose one of: ${listed(likelyPrefixes(files))}`);
}

/** The given prefix; or else the only one, the one that a `checkpoint` file above them all names, or a SavedModel's. */
export async function findPrefix(
  files: FilesByName,
  given: string | undefined,
  signal: AbortSignal | undefined,
): Promise<string> {
  if (given !== undefined) return findGiven(files, given, signal);
  const prefixes = likelyPrefixes(files);
  if (prefixes.length === 0)
    return refuse([...files.values()], "found no checkpoint: no file's name ends in .index", signal);
  if (prefixesIn(files).length === 1) return prefixes[0];

  const homes = prefixes.map(homeOf);
  const holdsAll = (folder: string): boolean => homes.every((home) => home.startsWith(folder));
  const state = [...files.values()].findLast(({ name }) => baseName(name) === STATE_FILE && holdsAll(folderOf(name)));
  if (state) return findLatest(files, state, signal);
  if (prefixes.length === 1) return prefixes[0];
  const savedModel = prefixes.find((prefix) => SAVED_MODEL_PREFIX.test(prefix) && holdsAll(homeOf(prefix)));
  if (savedModel !== undefined) return savedModel;
  throw new Error(`there are ${prefixes.length} checkpoints here; choose one by its prefix: ${listed(prefixes)}`);
}
