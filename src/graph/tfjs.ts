// TensorFlow.js's model.json: a GraphDef as JSON under `modelTopology`, beside a signature and a list of weight files.
import { isLosslessNumber, parse, stringify } from "lossless-json";
import { parseByName } from "../convert/parse-by-name.js";
import { checkTextCost, costOfText } from "../convert/text-cost.js";
import type { GraphDef } from "../gen/tensorflow/core/framework/graph_mini.js";
import { MetaGraphDef, type SignatureDef } from "../gen/tensorflow/core/protobuf/meta_graph_mini.js";
import { markStoredElsewhere } from "../tensor/elsewhere.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";
import { DecodeError } from "../wire/errors.js";

interface ModelJson {
  modelTopology?: unknown;
  signature?: unknown;
  /** Older converters put the signature here. */
  userDefinedMetadata?: { signature?: unknown } | null;
}

/** Numbers keep their digits, since an unquoted 64-bit integer may have more than a double holds. */
function parseModelJson(text: string): ModelJson {
  try {
    return parse(text) as ModelJson;
  } catch (cause) {
    const { message } = cause as Error;
    const position = Number(/position (\d+)$/.exec(message)?.[1] ?? 0);
    const offset = new TextEncoder().encode(text.slice(0, position)).length;
    const code = position >= text.trimEnd().length ? "truncated" : "malformed";
    throw new DecodeError(code, offset, `the model's JSON is not valid: ${message}`, { cause });
  }
}

/** The converter adds `resourceId` to a signature's inputs, which is no field of TensorFlow's. */
function withoutResourceId(key: string, value: unknown): unknown {
  return key === "resourceId" && (isLosslessNumber(value) || value === null) ? undefined : value;
}

/** The converter moves every constant's values to the weight files. */
function markConstants({ node, library }: GraphDef): void {
  for (const { op, attr } of [...node, ...(library?.function.flatMap(({ nodeDef }) => nodeDef) ?? [])]) {
    const value = attr.value?.value;
    if (op === "Const" && value?.case === "tensor") markStoredElsewhere(value.value);
  }
}

export async function parseTfjsModel(
  text: string,
  options: DecodedSizeOptions | undefined,
): Promise<{ graph: GraphDef; metaGraph?: MetaGraphDef }> {
  checkTextCost(text, costOfText, options);
  const json = parseModelJson(text);
  const parsePart = <Shape extends GraphDef | SignatureDef>(
    key: string,
    typeName: Shape["$typeName"],
    part: string | undefined,
  ): Promise<Shape> =>
    parseByName<Shape>(typeName, part ?? "null", "json", options).catch((error: DecodeError) => {
      // The error's own line and offset are those of the part, which the file does not have.
      const reason = (error.cause as Error | undefined)?.message ?? error.detail;
      throw new DecodeError(error.code, 0, `the model's ${key} is not a ${typeName}: ${reason}`, { cause: error });
    });

  const graph = await parsePart<GraphDef>("modelTopology", "tensorflow.GraphDef", stringify(json.modelTopology));
  markConstants(graph);
  const signatureJson = json.signature ?? json.userDefinedMetadata?.signature;
  if (!signatureJson) return { graph };
  const signatureText = stringify(signatureJson, withoutResourceId);
  const signature = await parsePart<SignatureDef>("signature", "tensorflow.SignatureDef", signatureText);
  const metaGraph = MetaGraphDef.create({ graphDef: graph, signatureDef: { serving_default: signature } });
  return { graph, metaGraph };
}
