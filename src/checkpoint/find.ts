// Chooses one checkpoint among a folder's files.
import { type Files, namedFiles } from "../io/files.js";
import { describeForeign, MAGIC_BYTES } from "../io/foreign.js";
import { openRanges } from "../io/range.js";
import type { NamedSource } from "../io/source.js";
import {
  checkpointFolderOf,
  checkpointIndexName,
  checkpointPrefixesIn,
  checkpointPrefixOf,
  isCheckpointDataName,
  isCheckpointStateName,
  isKerasFileName,
  isSavedModelPrefix,
  isUnfinishedSaveName,
  likelyCheckpointsIn,
  resolveStatePath,
} from "../names/checkpoints.js";
import { folderOf } from "../names/models.js";
import { refuse } from "../wire/errors.js";
import { oldFormatError } from "./bundle-index.js";
import { endsWithMagic, MAGIC } from "./table.js";

export interface FindOptions {
  /** The checkpoint to open, such as `ckpt-9`, relative to the files' names. Default: the latest. */
  prefix?: string | undefined;
  signal?: AbortSignal | undefined;
}

const LISTED_CHOICES = 10;
/** How many files are looked into, when none is named as a checkpoint's are. */
const PROBED_FILES = 16;

/** The files hold no checkpoint, as opposed to a damaged one or several. */
export class NoCheckpointError extends Error {}

function namesOf(files: NamedSource[]): string[] {
  return files.map(({ name }) => name);
}

function listed(prefixes: string[]): string {
  const more = prefixes.length - LISTED_CHOICES;
  return prefixes.slice(0, LISTED_CHOICES).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Throws the most exact error that there is for files that have no index. */
async function explainNoIndex(files: NamedSource[], fault: string, signal: AbortSignal | undefined): Promise<never> {
  const data = namesOf(files).find((name) => isCheckpointDataName(name) && !isUnfinishedSaveName(name));
  if (data) {
    throw new Error(
      `${checkpointIndexName(checkpointPrefixOf(data))} is missing, and ${data} cannot be read without it`,
    );
  }
  for (const file of files.slice(0, PROBED_FILES)) {
    const { size = 0, read } = await openRanges(file, { signal });
    if (endsWithMagic(await read(Math.max(size - MAGIC.length, 0), size))) throw oldFormatError(file.name);
  }
  const keras = files.find(({ name }) => isKerasFileName(name));
  const foreign = keras && describeForeign(await (await openRanges(keras, { signal })).read(0, MAGIC_BYTES));
  throw new NoCheckpointError(foreign ? `${fault}; ${keras.name} is ${foreign}, which tfproto does not read` : fault);
}

async function findGiven(files: NamedSource[], given: string, signal: AbortSignal | undefined): Promise<string> {
  const path = given.replaceAll("\\", "/").replace(/^\.\//, "");
  const prefixes = checkpointPrefixesIn(namesOf(files));
  const wanted = [path, checkpointPrefixOf(path)];
  const exact = wanted.find((prefix) => prefixes.includes(prefix));
  if (exact !== undefined) return exact;
  // A browser starts each name with that of the chosen folder.
  const below = prefixes.filter((prefix) => wanted.includes(prefix.slice(prefix.indexOf("/") + 1)));
  if (below.length === 1) return below[0];
  const related = files.filter(({ name }) => wanted.includes(checkpointPrefixOf(name)));
  const choices = prefixes.length > 0 ? `; choose one of: ${listed(prefixes)}` : "";
  return explainNoIndex(related, `found no checkpoint with the prefix ${given}${choices}`, signal);
}

/** Undefined if the file names no checkpoint. */
async function findLatest(
  names: string[],
  state: NamedSource,
  signal: AbortSignal | undefined,
): Promise<string | undefined> {
  const { readLatestPath } = await import("./state.js");
  const latest = await readLatestPath(state, signal);
  if (latest === "") return undefined;
  const found = resolveStatePath(latest, folderOf(state.name), checkpointPrefixesIn(names));
  if (found !== undefined) return found;
  const choices = listed(likelyCheckpointsIn(names));
  throw new Error(`${state.name}: the latest checkpoint, ${latest}, is not here; choose one of: ${choices}`);
}

/**
 * The prefix of the checkpoint that a folder's files stand for: the given one; or else the one that the outermost
 * `checkpoint` file above them all names, the only one, or that of a SavedModel that holds the others. It never guesses.
 */
export async function findCheckpoint(folder: Files, { prefix, signal }: FindOptions = {}): Promise<string> {
  if (prefix !== undefined && typeof prefix !== "string") refuse("a string as prefix", prefix);
  const files = namedFiles(folder);
  if (prefix !== undefined) return findGiven(files, prefix, signal);
  const prefixes = likelyCheckpointsIn(namesOf(files));
  if (prefixes.length === 0)
    return explainNoIndex(files, "found no checkpoint: there is no .index file of a finished save", signal);

  const homes = prefixes.map(checkpointFolderOf);
  const holdsAll = (outer: string): boolean => homes.every((home) => home.startsWith(outer));
  const [state] = files
    .filter(({ name }) => isCheckpointStateName(name) && holdsAll(folderOf(name)))
    .sort((a, b) => a.name.length - b.name.length);
  const latest = state && (await findLatest(namesOf(files), state, signal));
  if (latest !== undefined) return latest;
  if (prefixes.length === 1) return prefixes[0];
  const savedModel = prefixes.find((each) => isSavedModelPrefix(each) && holdsAll(checkpointFolderOf(each)));
  if (savedModel !== undefined) return savedModel;
  throw new Error(`there are ${prefixes.length} checkpoints here; choose one by its prefix: ${listed(prefixes)}`);
}
