import { GraphDef } from "../gen/tensorflow/core/framework/graph_mini.js";
import type { MetaGraphDef } from "../gen/tensorflow/core/protobuf/meta_graph_mini.js";
import { baseName, type Files, namedFiles } from "../io/files.js";
import { parseWhole } from "../io/inflate.js";
import type { SourceOptions } from "../io/input.js";
import type { ByteSource, NamedSource } from "../io/source.js";
import { decodeModel, type ModelMessage } from "./decode.js";

/** A model file, read. */
export interface Model {
  /** The whole message in the file. Its `$typeName` says which of the three it is. */
  message: ModelMessage;
  format: "binary" | "text";
  /** The chosen meta graph. A bare GraphDef has none. */
  metaGraph: MetaGraphDef | undefined;
  graph: GraphDef;
}

/** Options for `readModel`. */
export interface ModelOptions extends SourceOptions {
  /** The exact tags of the meta graph to use, in any order. Needed only when a SavedModel has several. */
  tags?: readonly string[] | undefined;
}

/** The nearest `saved_model.pb`, or failing that `saved_model.pbtxt`, among a folder's files. */
function savedModelIn(files: Files): NamedSource | undefined {
  const found = namedFiles(files).filter(({ name }) => /^saved_model\.pb(txt)?(\.gz)?$/.test(baseName(name)));
  const folders = [...new Set(found.map(({ name }) => name.slice(0, -baseName(name).length)))];
  if (folders.length > 1 && !folders.includes(""))
    throw new Error(`there are ${folders.length} models here; choose one of: ${folders.join(", ")}`);
  return found.find(({ name }) => !name.includes("/")) ?? found[0];
}

function fileOf(source: ByteSource | Files): ByteSource {
  const list = source as ArrayLike<{ name?: unknown }>;
  const isFolder = typeof list?.[0]?.name === "string" || (Array.isArray(source) && source.length === 0);
  if (!isFolder) return source as ByteSource;
  const file = savedModelIn(source as Files);
  if (!file) throw new Error("the directory has no saved_model.pb or saved_model.pbtxt");
  return file;
}

export function metaGraphsOf(message: ModelMessage): MetaGraphDef[] {
  if (message.$typeName === "tensorflow.SavedModel") return message.metaGraphs;
  return message.$typeName === "tensorflow.MetaGraphDef" ? [message] : [];
}

function chooseMetaGraph(all: MetaGraphDef[], tags: readonly string[] | undefined): MetaGraphDef | undefined {
  if (tags === undefined && all.length <= 1) return all[0];
  if (tags !== undefined && !Array.isArray(tags)) throw new TypeError('tags must be an array, such as ["serve"]');
  const label = (names: readonly string[] = []): string => `[${[...new Set(names)].sort().join(",")}]`;
  const chosen = tags && all.find(({ metaInfoDef }) => label(metaInfoDef?.tags) === label(tags));
  if (chosen) return chosen;
  const choices = all.map(({ metaInfoDef }) => label(metaInfoDef?.tags)).join(", ") || "none";
  throw new Error(
    `${tags ? `no meta graph has the tags ${label(tags)}` : "choose a meta graph by its tags"}; the model has: ${choices}`,
  );
}

/**
 * Reads a SavedModel, a MetaGraphDef or a GraphDef, binary or text, gzipped or not, told apart by content.
 * `source` may also be the files of a SavedModel's directory.
 */
export async function readModel(source: ByteSource | Files, options?: ModelOptions): Promise<Model> {
  const { message, format } = await parseWhole(fileOf(source), options, decodeModel);
  const metaGraph = chooseMetaGraph(metaGraphsOf(message), options?.tags);
  const graph = message.$typeName === "tensorflow.GraphDef" ? message : (metaGraph?.graphDef ?? GraphDef.create());
  return { message, format, metaGraph, graph };
}
