import type { SignatureDef } from "../gen/tensorflow/core/protobuf/meta_graph_mini.js";
import { GetModelMetadataRequest, SignatureDefMap } from "../gen/tensorflow_serving/apis/get_model_metadata_mini.js";
import { ModelSpec } from "../gen/tensorflow_serving/apis/model_mini.js";
import { type Call, type CallLimits, grpcCodeOf, NOT_FOUND, timeLeft } from "./channel.js";
import { metadataMethod } from "./definitions.js";

const MOST_REPLICAS_ASKED = 5;

/** What a server said of a model. */
export interface ServedSignatures {
  readonly version: bigint | undefined;
  readonly byName: Record<string, SignatureDef>;
}

export function versionOf(spec: ModelSpec | undefined): bigint | undefined {
  return spec?.versionChoice.case === "version" ? spec.versionChoice.value.value : undefined;
}

export function withVersion({ name, signatureName }: ModelSpec, version: bigint): ModelSpec {
  return ModelSpec.create({ name, signatureName, versionChoice: { case: "version", value: { value: version } } });
}

function keyOf(spec: ModelSpec): string {
  return JSON.stringify([spec.name, spec.versionChoice.case, `${versionOf(spec) ?? spec.versionChoice.value}`]);
}

async function fetchSignatures(call: Call, spec: ModelSpec, limits: CallLimits): Promise<ServedSignatures> {
  const modelSpec = { ...spec, signatureName: "" };
  const request = GetModelMetadataRequest.create({ modelSpec, metadataField: ["signature_def"] });
  const reply = await call(metadataMethod, request, limits);
  const packed = reply.metadata.signature_def;
  if (!packed) throw new Error(`the server sent no signatures for the model ${JSON.stringify(spec.name)}`);
  return { version: versionOf(reply.modelSpec), byName: SignatureDefMap.fromBinary(packed.value).signatureDef };
}

/** Waits for a fetch that another call started. Gives undefined if it fails, or if this call's limits come first. */
function join(
  fetch: Promise<ServedSignatures>,
  { signal, deadline }: CallLimits,
): Promise<ServedSignatures | undefined> {
  return new Promise((resolve) => {
    const finish = (signatures?: ServedSignatures): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
      resolve(signatures);
    };
    const giveUp = (): void => finish();
    const timer = deadline === undefined ? undefined : setTimeout(giveUp, timeLeft(deadline));
    signal?.addEventListener("abort", giveUp);
    fetch.then(finish, giveUp);
  });
}

/** Keeps each model's signatures, by the version or label that was asked for. */
export class SignatureCache {
  readonly #known = new Map<string, ServedSignatures>();
  readonly #fetching = new Map<string, Promise<ServedSignatures>>();

  constructor(private readonly call: Call) {}

  known(spec: ModelSpec): ServedSignatures | undefined {
    return this.#known.get(keyOf(spec));
  }

  /** Drops what is known of a model when another version of it has answered. */
  noteVersion(spec: ModelSpec, version: bigint | undefined): void {
    const knownVersion = this.known(spec)?.version;
    if (version !== undefined && knownVersion !== undefined && version !== knownVersion)
      this.#known.delete(keyOf(spec));
  }

  /** The signatures of a version that has just answered. In a rollout, not every replica has that version. */
  async ofVersion(spec: ModelSpec, version: bigint, limits: CallLimits): Promise<ServedSignatures> {
    const pinned = withVersion(spec, version);
    for (let tries = 1; ; tries++) {
      try {
        return this.known(pinned) ?? (await this.fetch(pinned, limits));
      } catch (error) {
        if (tries === MOST_REPLICAS_ASKED || grpcCodeOf(error) !== NOT_FOUND) throw error;
      }
    }
  }

  /** Asks the server. Calls that overlap share one fetch, and none fails because another was aborted. */
  async fetch(spec: ModelSpec, limits: CallLimits): Promise<ServedSignatures> {
    const key = keyOf(spec);
    const started = this.#fetching.get(key);
    const shared = started && (await join(started, limits));
    if (shared) return shared;
    const fetch = fetchSignatures(this.call, spec, limits);
    this.#fetching.set(key, fetch);
    try {
      const signatures = await fetch;
      this.#known.set(key, signatures);
      return signatures;
    } finally {
      if (this.#fetching.get(key) === fetch) this.#fetching.delete(key);
    }
  }
}
