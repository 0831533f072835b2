// A server can replace a model at any time, so neither a refusal nor an answer may rest on signatures that are out of date.

import { SignatureDefMap } from "../gen/tensorflow_serving/apis/get_model_metadata_mini.js";
import type { PredictRequest, PredictResponse } from "../gen/tensorflow_serving/apis/predict_mini.js";
import { shapeOf } from "../graph/attr-text.js";
import { type Call, type CallLimits, FAILED_PRECONDITION, grpcCodeOf, INVALID_ARGUMENT } from "./channel.js";
import { predictMethod } from "./definitions.js";
import { lacksShape, statesDtype } from "./inputs.js";
import { buildCheckedRequest, buildRequest, type Question } from "./request.js";
import { type ServedSignatures, type SignatureCache, versionOf } from "./signature-cache.js";

const MOST_SENDS = 3;

function mayBeOutdated(error: unknown): boolean {
  const code = grpcCodeOf(error);
  const isOurs = error instanceof TypeError || error instanceof RangeError;
  return isOurs || code === INVALID_ARGUMENT || code === FAILED_PRECONDITION;
}

function areAlike(a: ServedSignatures, b: ServedSignatures): boolean {
  const [first, second] = [a, b].map(({ byName }) => SignatureDefMap.create({ signatureDef: byName }));
  return SignatureDefMap.equals(first, second);
}

function shapesOf({ inputs }: PredictRequest): string {
  return JSON.stringify(Object.values(inputs).map(({ tensorShape }) => shapeOf(tensorShape)));
}

export async function predict(
  call: Call,
  cache: SignatureCache,
  question: Question,
  limits: CallLimits,
): Promise<PredictResponse> {
  const { spec, inputs } = question;
  const send = async (request: PredictRequest): Promise<PredictResponse> => {
    const response = await call(predictMethod, request, limits);
    cache.noteVersion(spec, versionOf(response.modelSpec));
    return response;
  };
  if (inputs.length > 0 && inputs.every(([, input]) => statesDtype(input))) return send(buildRequest(question));

  // The server checks names and dtypes, but would answer for an array in the shape that another version gave it.
  const sendChecked = async (served: ServedSignatures): Promise<PredictResponse> => {
    let request = buildCheckedRequest(question, served);
    if (!inputs.some(([, input]) => lacksShape(input))) return send(request);
    for (let sends = 0; sends < MOST_SENDS; sends++) {
      const response = await send(request);
      const version = versionOf(response.modelSpec);
      if (version === undefined || served.version === undefined) return response;
      if (version === served.version && sends === 0) return response;
      const proper = buildCheckedRequest(question, await cache.ofVersion(spec, version, limits));
      if (shapesOf(proper) === shapesOf(request)) return response;
      request = proper;
    }
    const model = JSON.stringify(spec.name);
    throw new Error(`versions of the model ${model} with different signatures answer in turn; give a version`);
  };

  const kept = cache.known(spec);
  if (!kept) return sendChecked(await cache.fetch(spec, limits));
  try {
    return await sendChecked(kept);
  } catch (error) {
    if (!mayBeOutdated(error)) throw error;
    // If the server cannot say, the first refusal is the best answer that there is.
    const fresh = await cache.fetch(spec, limits).catch(() => kept);
    limits.signal?.throwIfAborted();
    if (areAlike(fresh, kept)) throw error;
    return sendChecked(fresh);
  }
}
