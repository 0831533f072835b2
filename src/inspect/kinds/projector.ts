// TensorBoard's projector_config.pbtxt.
import { firstFieldIn } from "../../fit/fit.js";
import { ProjectorConfig } from "../../gen/tensorboard/plugins/projector/projector_config_mini.js";
import { plural } from "../../text/words.js";
import type { Kind, KnownType } from "./contract.js";

type Summary = { kind: "projector"; embeddings: { tensorName: string; tensorPath: string; metadataPath: string }[] };

const config: KnownType<ProjectorConfig, Summary> = {
  type: ProjectorConfig,
  description: "the config of TensorBoard's embedding projector",
  matchText: (head) =>
    /^(embeddings|model_checkpoint_(path|dir))$/.test(firstFieldIn(head)) &&
    /\b(tensor_name|tensor_path|metadata_path|model_checkpoint_dir)\s*:/.test(head),
  summarize: ({ embeddings }) => ({
    kind: "projector",
    embeddings: embeddings.map(({ tensorName, tensorPath, metadataPath }) => ({
      tensorName,
      tensorPath,
      metadataPath,
    })),
  }),
};

export const projector: Kind<"projector", Summary> = {
  name: "projector",
  types: [config],
  outline: ({ embeddings }) => [
    {
      title: plural(embeddings.length, "embedding"),
      header: ["TENSOR", "VALUES", "METADATA"],
      rows: embeddings.map(({ tensorName, tensorPath, metadataPath }) => [tensorName, tensorPath, metadataPath]),
    },
  ],
};
