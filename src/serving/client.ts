import type { ObjectHolding } from "../example/examples.js";
import { enumKey } from "../extensions/enums.js";
import {
  GetModelStatusRequest,
  type ModelVersionStatus,
  ModelVersionStatus_State,
} from "../gen/tensorflow_serving/apis/get_model_status_mini.js";
import { ModelSpec } from "../gen/tensorflow_serving/apis/model_mini.js";
import type { Signature } from "../graph/signatures.js";
import type { Tensor } from "../tensor/dtypes.js";
import { refuse } from "../wire/errors.js";
import { type CallLimits, type ConnectTransport, type GrpcClient, openChannel } from "./channel.js";
import { statusMethod } from "./definitions.js";
import { copyInput, type PredictInput } from "./inputs.js";
import { outputsOf } from "./outputs.js";
import { predict } from "./predict.js";
import { type Question, signaturesIn } from "./request.js";
import { SignatureCache, versionOf, withVersion } from "./signature-cache.js";

/** Which model a call is about, and what may end the call early. */
export interface ModelCall {
  /** The name under which the server loaded the model. */
  model: string;
  /** By default the server takes its latest. */
  version?: number | bigint | undefined;
  /** Picks a version by a label from the server's configuration, in place of `version`. */
  label?: string | undefined;
  /** Cancels the call on the server too. It then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Becomes the gRPC deadline, which also covers fetching the signature. By default there is none. */
  timeoutMs?: number | undefined;
}

/** What `predict` takes. */
export interface PredictCall<Inputs = Readonly<Record<string, PredictInput | undefined>>> extends ModelCall {
  /** By the signature's names. They are copied at once, so an array may be reused for the next call. */
  inputs: Inputs;
  /** Default: `serving_default`. */
  signature?: string | undefined;
  /** The outputs to send back. By default all are. */
  outputs?: readonly string[] | undefined;
}

/** What `predict` gives. */
export interface Prediction {
  /** By the signature's names, each as `fromTensorProto` gives it. */
  outputs: Record<string, Tensor>;
  /** The version that answered, if the server says. */
  version: bigint | undefined;
}

/** The state of one version of a served model. */
export interface VersionStatus {
  version: bigint;
  state: keyof typeof ModelVersionStatus_State;
  /** Present when the version has failed: the gRPC code and the server's words. */
  error?: { code: number; message: string };
}

/** Calls the models of one TensorFlow Serving server. */
export interface ServingClient {
  /** Runs a signature. A name, shape or value that does not fit it is refused before the inputs are sent. */
  predict<Inputs extends ObjectHolding<Inputs, PredictInput>>(call: PredictCall<Inputs>): Promise<Prediction>;
  /** Asks for the model's signatures, and gives them as `listSignatures` does. */
  signatures(call: ModelCall): Promise<Signature[]>;
  /** Asks for the state of the model's versions, or of the one that `version` or `label` picks. */
  status(call: ModelCall): Promise<VersionStatus[]>;
}

function specOf(call: ModelCall, signatureName = ""): ModelSpec {
  const { model: name, version, label } = call ?? {};
  if (typeof name !== "string" || name === "") refuse("the name of a model in { model }", name);
  if (label !== undefined) {
    if (version !== undefined) throw new TypeError("give a version or a label, and not both");
    if (typeof label !== "string") refuse("a label that is a string", label);
    return ModelSpec.create({ name, signatureName, versionChoice: { case: "versionLabel", value: label } });
  }
  if (version === undefined) return ModelSpec.create({ name, signatureName });
  if (typeof version !== "bigint" && !Number.isSafeInteger(version))
    refuse("a version that is a whole number", version);
  return withVersion(ModelSpec.create({ name, signatureName }), BigInt(version));
}

/** A timer cannot wait longer than this, which is 24 days. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

function limitsOf({ signal, timeoutMs }: ModelCall): CallLimits {
  signal?.throwIfAborted();
  if (timeoutMs === undefined || timeoutMs > LONGEST_TIMEOUT_MS) return { signal, deadline: undefined };
  if (typeof timeoutMs !== "number") refuse("timeoutMs to be a number", timeoutMs);
  if (!(timeoutMs > 0)) throw new RangeError(`timeoutMs must be more than 0, got ${timeoutMs}`);
  return { signal, deadline: Date.now() + timeoutMs };
}

function questionOf(call: PredictCall<object>): Question {
  const spec = specOf(call, call?.signature);
  const { inputs, outputs = [] } = call;
  if (typeof inputs !== "object" || inputs === null || Symbol.iterator in inputs)
    refuse("inputs by name, such as { x: [[1, 2]] }", inputs);
  if (!Array.isArray(outputs)) refuse("outputs to be an array of names", outputs);
  const given = Object.entries(inputs).filter((entry): entry is [string, PredictInput] => entry[1] !== undefined);
  return { spec, inputs: given.map(([name, input]) => [name, copyInput(input)]), outputs: [...outputs] };
}

function versionStatusOf({ version, state, status }: ModelVersionStatus): VersionStatus {
  const known: VersionStatus = { version, state: enumKey(ModelVersionStatus_State, state) ?? "UNKNOWN" };
  return status?.errorCode ? { ...known, error: { code: status.errorCode, message: status.errorMessage } } : known;
}

/** `GetModelStatus` ignores a label, and answers for every version. `GetModelMetadata` resolves one. */
async function resolveLabel(cache: SignatureCache, spec: ModelSpec, limits: CallLimits): Promise<ModelSpec> {
  if (spec.versionChoice.case !== "versionLabel") return spec;
  const { version } = await cache.fetch(spec, limits);
  if (version !== undefined) return withVersion(spec, version);
  const label = JSON.stringify(spec.versionChoice.value);
  throw new Error(`the server does not say which version the label ${label} stands for; give a version`);
}

/**
 * Makes a client on your own grpc-js `Client` or Connect transport, which keeps its TLS, credentials, retries and
 * balancing, and is yours to close. A server's error rejects as that library gives it, with the gRPC `code`.
 */
export function createServingClient(channel: GrpcClient | ConnectTransport): ServingClient {
  const send = openChannel(channel);
  const cache = new SignatureCache(send);
  return {
    async predict(call) {
      const reply = await predict(send, cache, questionOf(call), limitsOf(call));
      return { outputs: outputsOf(reply), version: versionOf(reply.modelSpec) };
    },
    async signatures(call) {
      return signaturesIn(await cache.fetch(specOf(call), limitsOf(call)));
    },
    async status(call) {
      const spec = specOf(call);
      const limits = limitsOf(call);
      const modelSpec = await resolveLabel(cache, spec, limits);
      const reply = await send(statusMethod, GetModelStatusRequest.create({ modelSpec }), limits);
      return reply.modelVersionStatus.map(versionStatusOf);
    },
  };
}
