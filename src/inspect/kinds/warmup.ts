// TensorFlow Serving's assets.extra/tf_serving_warmup_requests.
import { isName } from "../../fit/fit.js";
import type { ModelSpec } from "../../gen/tensorflow_serving/apis/model_mini.js";
import { PredictionLog } from "../../gen/tensorflow_serving/apis/prediction_log_mini.js";
import { type Kind, type KnownType, type Section, sureIf } from "./contract.js";

/** The requests that have the same method, model, signature and input names. */
type RequestGroup = { method: string; model: string; signature: string; inputs: string[]; count: number };

type Summary = { kind: "warmup"; requests: RequestGroup[] };

/** Serving does not load a model whose file has more. */
const MAX_REQUESTS = 1000;

interface Request {
  readonly method: string;
  readonly spec?: ModelSpec | undefined;
  /** Only some methods name their inputs; the others take Examples. */
  readonly inputs?: string[] | undefined;
  readonly hasExamples?: boolean;
}

function requestIn({ logType: log }: PredictionLog): Request {
  switch (log.case) {
    case "predictLog":
      return {
        method: "Predict",
        spec: log.value.request?.modelSpec,
        inputs: Object.keys(log.value.request?.inputs ?? {}),
      };
    case "predictStreamedLog": {
      const first = log.value.request.at(0);
      return { method: "PredictStreamed", spec: first?.modelSpec, inputs: Object.keys(first?.inputs ?? {}) };
    }
    case "classifyLog":
    case "regressLog": {
      const { modelSpec, input } = log.value.request ?? {};
      const method = log.case === "classifyLog" ? "Classify" : "Regress";
      return { method, spec: modelSpec, hasExamples: input?.kind.case !== undefined };
    }
    case "multiInferenceLog": {
      const { tasks, input } = log.value.request ?? {};
      return { method: "MultiInference", spec: tasks?.[0]?.modelSpec, hasExamples: input?.kind.case !== undefined };
    }
    case "sessionRunLog": {
      const { modelSpec, feed } = log.value.request ?? {};
      return { method: "SessionRun", spec: modelSpec, inputs: feed?.map(({ name }) => name) };
    }
    default:
      return { method: "" };
  }
}

const predictionLog: KnownType<PredictionLog, Summary> = {
  type: PredictionLog,
  description: "TensorFlow Serving's warm-up requests",
  weigh(log, hasUnknownFields) {
    const { spec, inputs = [], hasExamples = false } = requestIn(log);
    const isNamed = isName(spec?.name) || isName(spec?.signatureName);
    const hasInputs = hasExamples || inputs.some(isName);
    // The server needs no name here, since the file lies inside the model.
    return sureIf(hasUnknownFields ? isNamed && hasInputs : isNamed || hasInputs);
  },
  summarizeRows() {
    const groups = new Map<string, RequestGroup>();
    return {
      add(log) {
        const { method, spec, inputs = [] } = requestIn(log);
        const signature = spec?.signatureName || "serving_default";
        const request = { method, model: spec?.name ?? "", signature, inputs: inputs.sort() };
        const key = JSON.stringify(request);
        groups.set(key, { ...request, count: (groups.get(key)?.count ?? 0) + 1 });
      },
      finish: () => ({ kind: "warmup", requests: [...groups.values()] }),
    };
  },
};

function limitNotice(requests: RequestGroup[]): Section[] {
  const total = requests.reduce((sum, { count }) => sum + count, 0);
  if (total <= MAX_REQUESTS) return [];
  return [{ title: `${total} requests is over Serving's limit of ${MAX_REQUESTS}, so it will not load the model` }];
}

export const warmup: Kind<"warmup", Summary> = {
  name: "warmup",
  types: [predictionLog],
  outline: ({ requests }) => [
    {
      title: "requests",
      header: ["METHOD", "MODEL", "SIGNATURE", "INPUTS", "COUNT"],
      rows: requests.map(({ method, model, signature, inputs, count }) => [
        method,
        model,
        signature,
        inputs.join(", "),
        count,
      ]),
    },
    ...limitNotice(requests),
  ],
};
