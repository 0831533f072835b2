// Which file of a folder is its model, and which files belong to a model.
import { baseName } from "./path.js";

interface Named {
  readonly name: string;
}

/** The preferred one first. TensorFlow too takes the binary file if there are both. */
const SAVED_MODEL_NAMES = ["saved_model.pb", "saved_model.pbtxt", "saved_model.pb.gz", "saved_model.pbtxt.gz"];
const TFJS_NAMES = ["model.json", "model.json.gz"];
const TFJS_WEIGHTS = /\.bin$|-shard\d+of\d+$/;
const HIDDEN = /(^|\/)(\.|__MACOSX\/)/;

/** Where a SavedModel keeps its checkpoint and Serving's warm-up requests, from the folder of its model file. */
export const SAVED_MODEL_PREFIX = "variables/variables";
export const WARMUP_PATH = "assets.extra/tf_serving_warmup_requests";

/** With its last slash, or "" at the top. */
export function folderOf(name: string): string {
  return name.slice(0, name.lastIndexOf("/") + 1);
}

export function isSavedModelName(name: string): boolean {
  return SAVED_MODEL_NAMES.includes(baseName(name));
}

/** One file for each folder that has any of `names`, unless it lies inside another such folder. */
function outermost<File extends Named>(files: readonly File[], names: string[]): File[] {
  const byFolder = new Map<string, File>();
  for (const file of names.flatMap((wanted) => files.filter(({ name }) => baseName(name) === wanted))) {
    if (!byFolder.has(folderOf(file.name))) byFolder.set(folderOf(file.name), file);
  }
  return [...byFolder].filter(([folder]) => !isBelowAny(folder.slice(0, -1), byFolder)).map(([, file]) => file);
}

function isBelowAny(path: string, folders: { has(folder: string): boolean }): boolean {
  if (path === "") return false;
  const folder = folderOf(path);
  return folders.has(folder) || isBelowAny(folder.slice(0, -1), folders);
}

/** The SavedModels at any depth among a folder's files or, if there is none, the TensorFlow.js models. */
export function modelsIn<File extends Named>(files: readonly File[]): File[] {
  const saved = outermost(files, SAVED_MODEL_NAMES);
  return saved.length > 0 ? saved : outermost(files, TFJS_NAMES);
}

/**
 * The models of a folder that holds nothing else, which it then stands for. A data set or a training run that has a
 * model somewhere in it gives none. Much is called `model.json`, so only weight files count as part of that.
 */
export function modelsMakingUp<File extends Named>(files: readonly File[]): File[] {
  const models = modelsIn(files);
  const folders = new Set(models.map(({ name }) => folderOf(name)));
  const areSaved = models.some(({ name }) => isSavedModelName(name));
  const mayBePart = (name: string): boolean =>
    areSaved || TFJS_NAMES.includes(baseName(name)) || TFJS_WEIGHTS.test(name);
  return files.every(({ name }) => HIDDEN.test(name) || (mayBePart(name) && isBelowAny(name, folders))) ? models : [];
}

/** Throws if there are several, and names their folders. */
export function onlyModel<File extends Named>(models: readonly File[]): File | undefined {
  if (models.length <= 1) return models[0];
  const folders = models.map(({ name }) => folderOf(name));
  throw new Error(`there are ${models.length} models here; choose one of: ${folders.join(", ")}`);
}
