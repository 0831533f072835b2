// Builds a request, and refuses one that the model's signature rules out.
import type { TensorProto } from "../gen/tensorflow/core/framework/tensor_mini.js";
import { MetaGraphDef, type SignatureDef } from "../gen/tensorflow/core/protobuf/meta_graph_mini.js";
import type { ModelSpec } from "../gen/tensorflow_serving/apis/model_mini.js";
import { PredictRequest } from "../gen/tensorflow_serving/apis/predict_mini.js";
import { listSignatures, type Signature, type SignatureTensor } from "../graph/signatures.js";
import { shapeText } from "../text/shape.js";
import { type PredictInput, toInputTensor } from "./inputs.js";
import type { ServedSignatures } from "./signature-cache.js";

/** A prediction whose arguments have been checked, but not yet against a signature. */
export interface Question {
  readonly spec: ModelSpec;
  readonly inputs: readonly (readonly [name: string, input: PredictInput])[];
  readonly outputs: readonly string[];
}

export function signaturesIn({ byName }: ServedSignatures): Signature[] {
  return listSignatures({ metaGraph: MetaGraphDef.create({ signatureDef: byName }) });
}

function signatureText({ name, inputs, outputs }: Signature): string {
  const listText = (tensors: SignatureTensor[]): string =>
    tensors.map((tensor) => `${tensor.name}: ${tensor.dtype} ${shapeText(tensor.shape)}`).join(", ");
  return `${name}(${listText(inputs)}) -> (${listText(outputs)})`;
}

/** The same kind of error, in other words. */
function reword(error: unknown, wording: (message: string) => string): Error {
  const Kind = error instanceof RangeError ? RangeError : TypeError;
  return new Kind(wording((error as Error).message), { cause: error });
}

function checkNames({ inputs, outputs }: Question, signature: SignatureDef): void {
  const given = inputs.map(([name]) => name);
  const strayInput = given.find((name) => !Object.hasOwn(signature.inputs, name));
  if (strayInput !== undefined) throw new TypeError(`there is no input named ${JSON.stringify(strayInput)}`);
  const missing = Object.keys(signature.inputs).find(
    (name) => !given.includes(name) && !Object.hasOwn(signature.defaults, name),
  );
  if (missing !== undefined) throw new TypeError(`the input ${JSON.stringify(missing)} is missing`);
  const strayOutput = outputs.find((name) => !Object.hasOwn(signature.outputs, name));
  if (strayOutput !== undefined) throw new TypeError(`there is no output named ${JSON.stringify(strayOutput)}`);
}

/** With no `signature`, every input must state its dtype. */
export function buildRequest({ spec, inputs, outputs }: Question, signature?: SignatureDef): PredictRequest {
  const tensors = inputs.map(([name, input]): [string, TensorProto] => {
    try {
      return [name, toInputTensor(input, signature?.inputs[name])];
    } catch (error) {
      throw reword(error, (message) => `input ${JSON.stringify(name)}: ${message}`);
    }
  });
  return PredictRequest.create({ modelSpec: spec, inputs: Object.fromEntries(tensors), outputFilter: [...outputs] });
}

export function buildCheckedRequest(question: Question, served: ServedSignatures): PredictRequest {
  const name = question.spec.signatureName || "serving_default";
  const model = `the model ${JSON.stringify(question.spec.name)}`;
  if (!Object.hasOwn(served.byName, name)) {
    const others = signaturesIn(served).map(signatureText).join("; ") || "none";
    throw new TypeError(`${model} has no signature named ${JSON.stringify(name)}; it has ${others}`);
  }
  try {
    checkNames(question, served.byName[name]);
    return buildRequest(question, served.byName[name]);
  } catch (error) {
    const shown = signaturesIn(served).filter((signature) => signature.name === name);
    throw reword(error, (message) => `${message}; ${model} has the signature ${shown.map(signatureText)}`);
  }
}
