// From a path, which may be a folder, a prefix, one file of a checkpoint or a graph, to its weights.
import { existsSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join, normalize, sep } from "node:path";
import { graphWeights } from "../../../checkpoint/constants.js";
import { NoCheckpointError } from "../../../checkpoint/find.js";
import { type CheckpointOptions, openCheckpoint } from "../../../checkpoint/open.js";
import type { Weights } from "../../../checkpoint/weights.js";
import type { NamedSource } from "../../../io/source.js";
import { checkpointPrefixOf, isCheckpointStateName } from "../../../names/checkpoints.js";
import { isSavedModelName, modelsIn, onlyModel, SAVED_MODEL_PREFIX } from "../../../names/models.js";
import { openDirectory } from "../../../node/paths/directory.js";
import { type FileSource, fileSource } from "../../../node/paths/file-source.js";
import { heapBudget } from "../../heap.js";
import { openPath, STDIN } from "../../inputs.js";

export interface OpenWeights {
  readonly weights: Weights;
  /** Which checkpoint or graph was chosen. */
  readonly name: string;
  /** The files that the weights are read from. */
  readonly inputs: NamedSource[];
}

type OpenOptions = Pick<CheckpointOptions, "maxTensorBytes" | "maxIndexBytes" | "onWarning">;

/** Named by its path, so that the names in an error can be given back to the command. */
function byPath(path: string): FileSource {
  return fileSource(path, normalize(path).replaceAll(sep, "/"));
}

async function openGraph(source: NamedSource, options: OpenOptions): Promise<OpenWeights> {
  const { readModel } = await import("../../../graph/model.js");
  const { graph } = await readModel(source, heapBudget());
  return { weights: graphWeights(graph, options), name: source.name, inputs: [source] };
}

/** Opens a checkpoint among the files. If they hold none, it opens the graph. */
async function openAmong(
  files: FileSource[],
  prefix: string | undefined,
  graph: NamedSource | undefined,
  options: OpenOptions,
): Promise<OpenWeights> {
  try {
    const weights = await openCheckpoint(files, { ...options, prefix });
    return {
      weights,
      name: weights.prefix,
      inputs: files.filter(({ name }) => checkpointPrefixOf(name) === weights.prefix),
    };
  } catch (error) {
    if (graph && error instanceof NoCheckpointError) return openGraph(graph, options);
    throw error;
  }
}

async function openFolder(folder: string, options: OpenOptions): Promise<OpenWeights> {
  const files = (await openDirectory(folder, options)).map(({ path }) => byPath(path));
  return openAmong(files, undefined, undefined, options).catch((cause) => {
    if (!(cause instanceof NoCheckpointError)) throw cause;
    const model = onlyModel(modelsIn(files));
    if (model) return openGraph(model, options);
    throw new Error(`${folder}: ${cause.message}; for a frozen graph, give its file`, { cause });
  });
}

export async function openWeights(path: string, options: OpenOptions): Promise<OpenWeights> {
  const stats = path === STDIN ? undefined : statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return openFolder(path, options);
  // A pipe can hold only a graph.
  if (path === STDIN || (stats && !stats.isFile())) return openGraph(openPath(path), options);
  const folder = dirname(path);
  if (stats && isCheckpointStateName(basename(path))) return openFolder(folder, options);
  if (stats && isSavedModelName(basename(path))) {
    const variables = join(folder, dirname(SAVED_MODEL_PREFIX));
    const files = existsSync(variables) ? await readdir(variables) : [];
    return openAmong(
      files.map((name) => byPath(join(variables, name))),
      undefined,
      openPath(path),
      options,
    );
  }
  const siblings = (await readdir(folder)).map((name) => byPath(join(folder, name)));
  return openAmong(siblings, byPath(path).name, stats && openPath(path), options);
}
