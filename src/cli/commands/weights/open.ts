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
import { onWarning } from "../../report.js";

export interface OpenWeights {
  readonly weights: Weights;
  /** Which checkpoint or graph was chosen. */
  readonly name: string;
  /** The files that the weights are read from. */
  readonly inputs: NamedSource[];
}

type Limits = Pick<CheckpointOptions, "maxTensorBytes" | "maxIndexBytes">;

/** Named by its path, so that the names in an error can be given back to the command. */
function byPath(path: string): FileSource {
  return fileSource(path, normalize(path).replaceAll(sep, "/"));
}

async function openGraph(source: NamedSource, limits: Limits): Promise<OpenWeights> {
  const { readModel } = await import("../../../graph/model.js");
  const { graph } = await readModel(source, heapBudget());
  return { weights: graphWeights(graph, { ...limits, onWarning }), name: source.name, inputs: [source] };
}

/** Opens a checkpoint among the files. If they hold none, it opens the graph. */
async function openAmong(
  files: FileSource[],
  prefix: string | undefined,
  graph: NamedSource | undefined,
  limits: Limits,
): Promise<OpenWeights> {
  try {
    const weights = await openCheckpoint(files, { ...limits, prefix, onWarning });
    return {
      weights,
      name: weights.prefix,
      inputs: files.filter(({ name }) => checkpointPrefixOf(name) === weights.prefix),
    };
  } catch (error) {
    if (graph && error instanceof NoCheckpointError) return openGraph(graph, limits);
    throw error;
  }
}

async function openFolder(folder: string, limits: Limits): Promise<OpenWeights> {
  const files = (await openDirectory(folder, { onWarning })).map(({ path }) => byPath(path));
  return openAmong(files, undefined, undefined, limits).catch((cause) => {
    if (!(cause instanceof NoCheckpointError)) throw cause;
    const model = onlyModel(modelsIn(files));
    if (model) return openGraph(model, limits);
    throw new Error(`${folder}: ${cause.message}; for a frozen graph, give its file`, { cause });
  });
}

export async function openWeights(path: string, limits: Limits): Promise<OpenWeights> {
  const stats = path === STDIN ? undefined : statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return openFolder(path, limits);
  // A pipe can hold only a graph.
  if (path === STDIN || (stats && !stats.isFile())) return openGraph(openPath(path), limits);
  const folder = dirname(path);
  if (stats && isCheckpointStateName(basename(path))) return openFolder(folder, limits);
  if (stats && isSavedModelName(basename(path))) {
    const variables = join(folder, dirname(SAVED_MODEL_PREFIX));
    const files = existsSync(variables) ? await readdir(variables) : [];
    return openAmong(
      files.map((name) => byPath(join(variables, name))),
      undefined,
      openPath(path),
      limits,
    );
  }
  const siblings = (await readdir(folder)).map((name) => byPath(join(folder, name)));
  return openAmong(siblings, byPath(path).name, stats && openPath(path), limits);
}
