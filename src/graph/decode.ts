// Finds out by content which of the three model messages some bytes are.

import { decodeIfFits, isName } from "../convert/fit.js";
import { GraphDef } from "../gen/tensorflow/core/framework/graph_mini.js";
import { MetaGraphDef } from "../gen/tensorflow/core/protobuf/meta_graph_mini.js";
import { SavedModel } from "../gen/tensorflow/core/protobuf/saved_model_mini.js";
import { decodeText, looksLikeText } from "../io/text.js";
import { DecodeError } from "../wire/errors.js";

/** The messages that hold a model. */
export type ModelMessage = SavedModel | MetaGraphDef | GraphDef;

function isGraph(graph: GraphDef | undefined): boolean {
  const functions = graph?.library?.function ?? [];
  if (!graph || graph.node.length + functions.length === 0) return false;
  return (
    graph.node.every(({ name, op }) => isName(name) && isName(op)) &&
    functions.every(({ signature }) => isName(signature?.name))
  );
}

export function decodeBinaryModel(bytes: Uint8Array): ModelMessage | undefined {
  const saved = decodeIfFits(SavedModel, bytes);
  if (saved?.metaGraphs.some(({ graphDef }) => isGraph(graphDef))) return saved;
  const graph = decodeIfFits(GraphDef, bytes);
  if (isGraph(graph)) return graph;
  const meta = decodeIfFits(MetaGraphDef, bytes);
  return isGraph(meta?.graphDef) ? meta : undefined;
}

const TEXT_TYPES: [RegExp, ModelMessage["$typeName"]][] = [
  [/^(node|library|versions?|debug_info)$/, "tensorflow.GraphDef"],
  [/^(meta_info|graph|saver|collection|signature|asset_file|object_graph)_def$/, "tensorflow.MetaGraphDef"],
  [/^(saved_model_schema_version|meta_graphs)$/, "tensorflow.SavedModel"],
];

/** Goes by the first field of text format, since the three types have no field name in common. */
export function textModelType(text: string): ModelMessage["$typeName"] | undefined {
  const [, firstField = ""] = /^\s*(\w+)\s*[:{<[]/.exec(text.slice(0, 1 << 16).replace(/#.*/g, "")) ?? [];
  return TEXT_TYPES.find(([fields]) => fields.test(firstField))?.[1];
}

function notAModel(reason: string): DecodeError {
  return new DecodeError("malformed", 0, `not a SavedModel, MetaGraphDef or GraphDef: ${reason}`);
}

export async function decodeModel(bytes: Uint8Array): Promise<{ message: ModelMessage; format: "binary" | "text" }> {
  if (bytes.length === 0) throw notAModel("the file is empty");
  if (looksLikeText(bytes)) {
    const text = decodeText(bytes);
    const typeName = textModelType(text);
    if (!typeName) throw notAModel(`the text starts ${JSON.stringify(text.slice(0, 48))}`);
    // Only text needs descriptors, which are most of the cost of loading this module.
    const { parseTextModel } = await import("./text.js");
    return { message: parseTextModel(typeName, text), format: "text" };
  }
  const message = decodeBinaryModel(bytes);
  if (message) return { message, format: "binary" };
  try {
    // A SavedModel starts with its version, a varint in field 1. This throws if the bytes are cut or damaged.
    (bytes[0] === 0x08 ? SavedModel : GraphDef).fromBinary(bytes);
  } catch (error) {
    const { code, offset, detail, path } = error as DecodeError;
    throw new DecodeError(code, offset, notAModel(detail).detail, { path });
  }
  throw notAModel("it is protobuf, but holds no graph");
}
