import { GraphDef } from "../../gen/tensorflow/core/framework/graph_mini.js";
import type { MetaGraphDef } from "../../gen/tensorflow/core/protobuf/meta_graph_mini.js";
import {
  holdsModel,
  isTfjsModel,
  MODEL_TYPES,
  type ModelMessage,
  metaGraphsOf,
  modelTypeOfText,
  parseModel,
} from "../../graph/decode.js";
import { countOps } from "../../graph/functions.js";
import { listSignatures, type Signature, type SignatureTensor, signatureTypeText } from "../../graph/signatures.js";
import type { MiniClass } from "../../message/mini-class.js";
import { shapeText } from "../../text/shape.js";
import { countsText, plural } from "../../text/words.js";
import type { DecodedSizeOptions } from "../../wire/decoded-size.js";
import { type Kind, type KnownType, type Section, sureIf, type Verdict } from "./contract.js";

/** One graph of a model. A bare GraphDef has no tags and no signatures. */
export interface GraphSummary {
  tags: string[];
  tensorflowVersion: string;
  nodes: number;
  functions: number;
  signatures: Signature[];
  /** Node counts by op, those in functions included. */
  ops: Record<string, number>;
}

type Summary = { kind: "model"; graphs: GraphSummary[] };

const DESCRIPTIONS = {
  "tensorflow.GraphDef": "a graph",
  "tensorflow.MetaGraphDef": "a meta graph",
  "tensorflow.SavedModel": "a SavedModel",
};

/** With this many nodes, a sample is likely to end before the graph's versions. */
const MANY_NODES = 500;

/** Other messages pass for a graph whose nodes have only a name and an op, or whose functions have only a name. */
function isBare({ node, versions, library }: GraphDef): boolean {
  if (versions || library?.function.some(({ nodeDef }) => nodeDef.length > 0)) return false;
  if (node.some(({ attr }) => Object.keys(attr).length > 0) || (node.length > 0 && library)) return false;
  return node.length < MANY_NODES || !/^[A-Z]\w*$/.test(node[0].op);
}

function weigh(message: ModelMessage): Verdict {
  if (!holdsModel(message)) return undefined;
  return sureIf(message.$typeName !== "tensorflow.GraphDef" || !isBare(message), true);
}

function graphSummary(graph: GraphDef, metaGraph?: MetaGraphDef): GraphSummary {
  return {
    tags: metaGraph?.metaInfoDef?.tags ?? [],
    tensorflowVersion: metaGraph?.metaInfoDef?.tensorflowVersion ?? "",
    nodes: graph.node.length,
    functions: graph.library?.function.length ?? 0,
    signatures: listSignatures({ metaGraph }),
    ops: countOps({ graph }),
  };
}

function summarize(message: ModelMessage): Summary {
  if (message.$typeName === "tensorflow.GraphDef") return { kind: "model", graphs: [graphSummary(message)] };
  const graphs = metaGraphsOf(message).map((meta) => graphSummary(meta.graphDef ?? GraphDef.create(), meta));
  return { kind: "model", graphs };
}

async function summarizeText(text: string, options: DecodedSizeOptions | undefined): Promise<Summary> {
  const { message, metaGraph } = await parseModel(text, options);
  return summarize(metaGraph ?? message);
}

/** Other text starts with "version:" or "node {" too. A model's goes on to one of these fields. */
const TELLING_FIELD = /\b(op|producer|tags|meta_graphs)\s*[:{]|"(op|producer|attr|meta_?graphs|meta_?info_?def)"\s*:/i;

function knownModel(type: MiniClass<ModelMessage>): KnownType<ModelMessage, Summary> {
  const matchText = (head: string): boolean | string => {
    if (modelTypeOfText(head) !== type.typeName) return false;
    return isTfjsModel(head) ? "a TensorFlow.js graph model" : TELLING_FIELD.test(head);
  };
  return { type, description: DESCRIPTIONS[type.typeName], weigh, matchText, summarize, summarizeText };
}

function outlineGraph({ tags, tensorflowVersion, nodes, functions, signatures, ops }: GraphSummary): Section[] {
  const tensorRows = (role: string, tensors: SignatureTensor[]): string[][] =>
    tensors.map((tensor) => [role, tensor.name, signatureTypeText(tensor), shapeText(tensor.shape)]);
  const facts = [
    tags.length > 0 && `tags ${tags.join(",")}`,
    tensorflowVersion && `TensorFlow ${tensorflowVersion}`,
    plural(nodes, "node"),
    plural(functions, "function"),
  ];
  return [
    { title: facts.filter(Boolean).join(", ") },
    ...signatures.map(({ name, inputs, outputs }) => ({
      title: `signature ${name}`,
      rows: [...tensorRows("in", inputs), ...tensorRows("out", outputs)],
    })),
    { title: `ops: ${countsText(ops)}` },
  ];
}

export const model: Kind<"model", Summary> = {
  name: "model",
  types: /*@__PURE__*/ MODEL_TYPES.map(knownModel),
  outline: ({ graphs }) => graphs.flatMap(outlineGraph),
};
