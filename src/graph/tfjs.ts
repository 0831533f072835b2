// TensorFlow.js's model.json: a GraphDef as JSON under `modelTopology`, beside a signature and a list of weight files.
import { tensorflow_GraphDef$json } from "../gen/tensorflow/core/framework/graph_json.js";
import type { GraphDef } from "../gen/tensorflow/core/framework/graph_mini.js";
import { tensorflow_SignatureDef$json } from "../gen/tensorflow/core/protobuf/meta_graph_json.js";
import { MetaGraphDef, type SignatureDef } from "../gen/tensorflow/core/protobuf/meta_graph_mini.js";
import { fromJson, parseEnvelope } from "../message/json/parse.js";
import { isJsonObject } from "../message/json/reader.js";
import type { JsonType } from "../message/json/type.js";
import { markStoredElsewhere } from "../tensor/elsewhere.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";
import { DecodeError } from "../wire/errors.js";

interface ModelJson {
  modelTopology?: unknown;
  signature?: unknown;
  /** Older converters put the signature here. */
  userDefinedMetadata?: { signature?: unknown } | null;
}

/** The converter adds `resourceId` to a signature's inputs, which is no field of TensorFlow's. */
function dropResourceIds(signature: unknown): void {
  if (!isJsonObject(signature) || !isJsonObject(signature.inputs)) return;
  for (const input of Object.values(signature.inputs)) if (isJsonObject(input)) delete input.resourceId;
}

/** The converter moves every constant's values to the weight files. */
function markConstants({ node, library }: GraphDef): void {
  for (const { op, attr } of [...node, ...(library?.function.flatMap(({ nodeDef }) => nodeDef) ?? [])]) {
    const value = attr.value?.value;
    if (op === "Const" && value?.case === "tensor") markStoredElsewhere(value.value);
  }
}

export function parseTfjsModel(
  text: string,
  options: DecodedSizeOptions | undefined,
): { graph: GraphDef; metaGraph?: MetaGraphDef } {
  const json = parseEnvelope(text, options) as ModelJson;
  const readPart = <Shape>(key: string, type: JsonType, part: unknown): Shape => {
    try {
      return fromJson(type, part, options) as Shape;
    } catch (cause) {
      const { code, offset, detail, path } = cause as DecodeError;
      throw new DecodeError(code, offset, `the model's ${key} is not a ${type.codec.typeName}: ${detail}`, {
        path,
        cause,
      });
    }
  };

  const graph = readPart<GraphDef>("modelTopology", tensorflow_GraphDef$json, json.modelTopology);
  markConstants(graph);
  const signatureJson = json.signature ?? json.userDefinedMetadata?.signature;
  if (!signatureJson) return { graph };
  dropResourceIds(signatureJson);
  const signature = readPart<SignatureDef>("signature", tensorflow_SignatureDef$json, signatureJson);
  const metaGraph = MetaGraphDef.create({ graphDef: graph, signatureDef: { serving_default: signature } });
  return { graph, metaGraph };
}
