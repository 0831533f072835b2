import { GraphDef } from "../gen/tensorflow/core/framework/graph_mini.js";
import type { MetaGraphDef } from "../gen/tensorflow/core/protobuf/meta_graph_mini.js";
import { type Files, folderOrFile, namedFiles } from "../io/files.js";
import type { SourceOptions } from "../io/input.js";
import type { ByteSource } from "../io/source.js";
import { parseWhole } from "../io/zlib/inflate.js";
import { modelsIn, onlyModel } from "../names/models.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";
import { decodeModel, type ModelMessage, metaGraphsOf } from "./decode.js";

/** A model file, read. */
export interface Model {
  /** The whole message in the file. Its `$typeName` says which of the three it is. */
  message: ModelMessage;
  /** JSON counts as text. */
  format: "binary" | "text";
  /** The chosen meta graph. A bare GraphDef has none. For a TensorFlow.js model, one is made to hold its signature. */
  metaGraph: MetaGraphDef | undefined;
  graph: GraphDef;
}

/** Options for `readModel`. */
export interface ModelOptions extends SourceOptions, DecodedSizeOptions {
  /** The exact tags of the meta graph to use, in any order. Needed only when a SavedModel has several. */
  tags?: readonly string[] | undefined;
}

function fileOf(source: ByteSource | Files): ByteSource {
  const given = folderOrFile(source);
  if ("file" in given) return given.file;
  const file = onlyModel(modelsIn(namedFiles(given.folder)));
  if (!file) throw new Error("the directory has no saved_model.pb, saved_model.pbtxt or model.json");
  return file;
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
 * Reads a SavedModel, a MetaGraphDef or a GraphDef, as binary, text or JSON, or a TensorFlow.js graph model. They may
 * be gzipped, and are told apart by content. `source` may also be the files of a model's directory.
 */
export async function readModel(source: ByteSource | Files, options?: ModelOptions): Promise<Model> {
  const decoded = await parseWhole(fileOf(source), options, (bytes) => decodeModel(bytes, options));
  const { message, format } = decoded;
  const metaGraph = chooseMetaGraph(decoded.metaGraph ? [decoded.metaGraph] : metaGraphsOf(message), options?.tags);
  const graph = message.$typeName === "tensorflow.GraphDef" ? message : (metaGraph?.graphDef ?? GraphDef.create());
  return { message, format, metaGraph, graph };
}
