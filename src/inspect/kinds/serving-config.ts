// TensorFlow Serving's models.config.
import { firstFieldIn } from "../../fit/fit.js";
import { type ModelConfig, ModelServerConfig } from "../../gen/tensorflow_serving/config/model_server_config_mini.js";
import { plural } from "../../text/words.js";
import type { Kind, KnownType } from "./contract.js";

/** `versions` is `all`, `latest N` or a list of numbers. `labels` gives each label's version. */
type ServedModel = {
  name: string;
  basePath: string;
  platform: string;
  versions: string;
  labels: Record<string, string>;
};

type Summary = { kind: "serving-config"; models: ServedModel[] };

function versionsText({ modelVersionPolicy }: ModelConfig): string {
  const policy = modelVersionPolicy?.policyChoice;
  if (policy?.case === "all") return "all";
  if (policy?.case === "specific") return policy.value.versions.join(", ");
  // With no policy or no number, the server takes the latest one.
  return `latest ${policy?.value?.numVersions || 1}`;
}

function servedModel(config: ModelConfig): ServedModel {
  return {
    name: config.name,
    basePath: config.basePath,
    platform: config.modelPlatform,
    versions: versionsText(config),
    labels: Object.fromEntries(Object.entries(config.versionLabels).map(([label, version]) => [label, `${version}`])),
  };
}

function labelsText({ labels }: ServedModel): string {
  return Object.entries(labels)
    .map(([label, version]) => `${label}=${version}`)
    .join(", ");
}

const serverConfig: KnownType<ModelServerConfig, Summary> = {
  type: ModelServerConfig,
  description: "TensorFlow Serving's list of models",
  matchText: (head) => /^(model_config_list|custom_model_config)$/.test(firstFieldIn(head)),
  summarize: ({ config }) => ({
    kind: "serving-config",
    models: config.case === "modelConfigList" ? config.value.config.map(servedModel) : [],
  }),
};

export const servingConfig: Kind<"serving-config", Summary> = {
  name: "serving-config",
  types: [serverConfig],
  outline: ({ models }) => [
    {
      title: plural(models.length, "model"),
      header: ["NAME", "BASE PATH", "PLATFORM", "VERSIONS", "LABELS"],
      rows: models.map((model) => [model.name, model.basePath, model.platform, model.versions, labelsText(model)]),
    },
  ],
};
