// Finds out by content which of the three model messages a file is, and in which format.

import { allPass, decodeOneOf, firstFieldIn, isName } from "../fit/fit.js";
import { survey } from "../fit/survey.js";
import { GraphDef } from "../gen/tensorflow/core/framework/graph_mini.js";
import { MetaGraphDef } from "../gen/tensorflow/core/protobuf/meta_graph_mini.js";
import { SavedModel } from "../gen/tensorflow/core/protobuf/saved_model_mini.js";
import { describeForeign } from "../io/foreign.js";
import { snakeCase } from "../message/codec.js";
import { codecOf, type MiniClass } from "../message/mini-class.js";
import { decodeText, looksLikeText } from "../text/decode.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";
import { DecodeError } from "../wire/errors.js";

/** The messages that hold a model. */
export type ModelMessage = SavedModel | MetaGraphDef | GraphDef;

export interface DecodedModel {
  message: ModelMessage;
  format: "binary" | "text";
  /** For a TensorFlow.js model, which keeps its signature beside the graph. */
  metaGraph?: MetaGraphDef | undefined;
}

export const MODEL_TYPES = [SavedModel, GraphDef, MetaGraphDef] as MiniClass<ModelMessage>[];

function isGraph(graph: GraphDef | undefined): boolean {
  if (!graph) return false;
  if (graph.node.length > 0) return allPass(graph.node, ({ name, op }) => isName(name) && isName(op));
  return allPass(graph.library?.function ?? [], ({ signature }) => isName(signature?.name));
}

/** The start of a file may show only the list of ops or, since some writers put the last field first, the objects. */
function isMetaGraph({ graphDef, metaInfoDef, objectGraphDef }: MetaGraphDef): boolean {
  const ops = metaInfoDef?.strippedOpList?.op ?? [];
  const rootChildren = objectGraphDef?.nodes[0]?.children ?? [];
  return (
    isGraph(graphDef) ||
    allPass(ops, ({ name }) => /^_?[A-Z]\w*$/.test(name)) ||
    allPass(rootChildren, ({ nodeId, localName }) => nodeId > 0 && isName(localName))
  );
}

export function holdsModel(message: ModelMessage): boolean {
  if (message.$typeName === "tensorflow.GraphDef") return isGraph(message);
  return metaGraphsOf(message).some(isMetaGraph);
}

export function metaGraphsOf(message: ModelMessage): MetaGraphDef[] {
  if (message.$typeName === "tensorflow.SavedModel") return message.metaGraphs;
  return message.$typeName === "tensorflow.MetaGraphDef" ? [message] : [];
}

/** The three types have no field name in common, so the first field tells them apart. */
const FIRST_FIELDS: [RegExp, ModelMessage["$typeName"]][] = [
  [/^(node|library|versions?|debug_info)$/, "tensorflow.GraphDef"],
  [/^(meta_info|graph|saver|collection|signature|asset_file|object_graph)_def$/, "tensorflow.MetaGraphDef"],
  [/^(saved_model_schema_version|meta_graphs)$/, "tensorflow.SavedModel"],
];

/** Enough text to get past a long opening comment. */
const HEAD_CHARACTERS = 1 << 16;

export function isJsonObject(head: string): boolean {
  return /^\s*\{/.test(head);
}

/** Whether text is the start of a `model.json`, which holds a GraphDef or Keras's layers. */
export function isTfjsModel(head: string): boolean {
  return isJsonObject(head) && /"modelTopology"\s*:|"format"\s*:\s*"(graph|layers)-model"/.test(head);
}

export function isLayersModel(head: string): boolean {
  return isTfjsModel(head) && /"layers-model"|"(class_name|keras_version)"\s*:\s*"/.test(head);
}

/** The model message that starts with this text, in text format or JSON. */
export function modelTypeOfText(head: string): ModelMessage["$typeName"] | undefined {
  if (isTfjsModel(head)) return "tensorflow.GraphDef";
  const firstKey = /^\s*\{\s*"(\w+)"\s*:/.exec(head)?.[1];
  // Much JSON starts with "version", a field that GraphDef has long deprecated.
  if (firstKey === "version") return undefined;
  const firstField = firstKey ? snakeCase(firstKey) : firstFieldIn(head);
  return FIRST_FIELDS.find(([fields]) => fields.test(firstField))?.[1];
}

function notAModel(reason: string, cause?: DecodeError): DecodeError {
  const detail = `not a SavedModel, MetaGraphDef or GraphDef: ${reason}`;
  return new DecodeError(cause?.code ?? "malformed", cause?.offset ?? 0, detail, { cause });
}

export async function parseModel(text: string, options: DecodedSizeOptions | undefined): Promise<DecodedModel> {
  const head = text.slice(0, HEAD_CHARACTERS);
  if (isLayersModel(head))
    throw notAModel("it is a TensorFlow.js layers model, which holds Keras's layers and no graph");
  if (isTfjsModel(head)) {
    const { graph, metaGraph } = (await import("./tfjs.js")).parseTfjsModel(text, options);
    return { message: graph, format: "text", metaGraph };
  }
  const typeName = modelTypeOfText(head);
  if (!typeName) throw notAModel(`the text starts ${JSON.stringify(text.slice(0, 48))}`);
  const syntax = isJsonObject(head) ? "json" : "text";
  const { parseByName } = await import("../convert/parse-by-name.js");
  return { message: await parseByName<ModelMessage>(typeName, text, syntax, options), format: "text" };
}

export async function decodeModel(bytes: Uint8Array, options: DecodedSizeOptions | undefined): Promise<DecodedModel> {
  if (bytes.length === 0) throw notAModel("the file is empty");
  if (looksLikeText(bytes)) return parseModel(decodeText(bytes), options);
  const message = decodeOneOf(MODEL_TYPES, holdsModel, bytes, options);
  if (message) return { message, format: "binary" };
  const foreign = describeForeign(bytes);
  if (foreign) throw notAModel(`it is ${foreign}`);
  // A SavedModel starts with its version, a varint in field 1.
  const { fault } = survey(bytes[0] === 0x08 ? codecOf(SavedModel) : codecOf(GraphDef), bytes);
  throw notAModel(fault?.detail ?? "it is protobuf, but holds no graph", fault);
}
