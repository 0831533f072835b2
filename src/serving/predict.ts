// A server can replace a model at any time, so a refusal under signatures that were kept is checked against fresh ones.
import { SignatureDefMap } from "../gen/tensorflow_serving/apis/get_model_metadata_mini.js";
import type { PredictRequest, PredictResponse } from "../gen/tensorflow_serving/apis/predict_mini.js";
import type { Call, CallLimits } from "./channel.js";
import { predictMethod } from "./definitions.js";
import { statesDtype } from "./inputs.js";
import { buildCheckedRequest, buildRequest, type Question } from "./request.js";
import { type ServedSignatures, type SignatureCache, versionOf } from "./signature-cache.js";

// gRPC's codes for inputs that a signature does not take, and for a signature that a model lacks.
const INVALID_ARGUMENT = 3;
const FAILED_PRECONDITION = 9;

function mayBeOutdated(error: unknown): boolean {
  const { code } = (error ?? {}) as { code?: unknown };
  const isOurs = error instanceof TypeError || error instanceof RangeError;
  return isOurs || code === INVALID_ARGUMENT || code === FAILED_PRECONDITION;
}

function areAlike(a: ServedSignatures, b: ServedSignatures): boolean {
  const [first, second] = [a, b].map(({ byName }) => SignatureDefMap.create({ signatureDef: byName }));
  return SignatureDefMap.equals(first, second);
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

  const kept = cache.known(spec);
  if (!kept) return send(buildCheckedRequest(question, await cache.fetch(spec, limits)));
  try {
    return await send(buildCheckedRequest(question, kept));
  } catch (error) {
    if (!mayBeOutdated(error)) throw error;
    // If the server cannot say, the first refusal is the best answer that there is.
    const fresh = await cache.fetch(spec, limits).catch(() => kept);
    limits.signal?.throwIfAborted();
    if (areAlike(fresh, kept)) throw error;
    return send(buildCheckedRequest(question, fresh));
  }
}
