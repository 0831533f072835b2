// The `checkpoint` file, a CheckpointState in text format. It is loaded on demand, because text needs descriptors.
import { parseText } from "../convert/text-format.js";
import { type CheckpointState, CheckpointStateSchema } from "../gen/tensorflow/python/training/checkpoint_state_pb.js";
import type { NamedSource } from "../io/source.js";
import { parseWhole } from "../io/zlib/inflate.js";
import { decodeText } from "../text/decode.js";

/** Room for the paths of a hundred thousand checkpoints. */
const MAX_STATE_BYTES = 1 << 24;

/** The prefix of the latest checkpoint, as it was written. */
export function readLatestPath(file: NamedSource, signal: AbortSignal | undefined): Promise<string> {
  return parseWhole(
    file,
    { signal, maxMessageBytes: MAX_STATE_BYTES },
    (bytes) => (parseText(CheckpointStateSchema, decodeText(bytes)) as CheckpointState).modelCheckpointPath,
  );
}
