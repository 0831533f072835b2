// The file named `checkpoint`, which lists a training folder's checkpoints.
import { firstFieldIn } from "../../fit/fit.js";
import { CheckpointState } from "../../gen/tensorflow/python/training/checkpoint_state_mini.js";
import { plural } from "../../text/words.js";
import type { Kind, KnownType } from "./contract.js";

type Summary = { kind: "checkpoint-state"; latest: string; checkpoints: string[] };

const state: KnownType<CheckpointState, Summary> = {
  type: CheckpointState,
  description: "the list of a folder's checkpoints",
  // A projector's config may start with the same field.
  matchText: (head) =>
    /^(model_checkpoint_path|all_model_checkpoint_paths)$/.test(firstFieldIn(head)) &&
    !/\b(embeddings|model_checkpoint_dir)\s*[:{<]/.test(head),
  summarize: ({ modelCheckpointPath, allModelCheckpointPaths }) => ({
    kind: "checkpoint-state",
    latest: modelCheckpointPath,
    checkpoints: allModelCheckpointPaths,
  }),
};

export const checkpointState: Kind<"checkpoint-state", Summary> = {
  name: "checkpoint-state",
  types: [state],
  outline: ({ latest, checkpoints }) => [
    { title: `latest: ${latest}` },
    { title: plural(checkpoints.length, "checkpoint"), rows: checkpoints.map((path) => [path]) },
  ],
};
