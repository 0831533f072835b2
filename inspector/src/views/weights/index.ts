// The weights of a checkpoint, or of a model. Data files are read by range, a tensor at a time.

import { graphWeights, openCheckpoint } from "../../../../src/checkpoint/index.js";
import type { Model } from "../../../../src/graph/index.js";
import { checkpointIndexName, checkpointPrefixOf, isCheckpointDataName } from "../../../../src/names/checkpoints.js";
import { baseName } from "../../../../src/names/path.js";
import { type OpenFile, paced } from "../../files/open-file.js";
import type { Picked } from "../../files/picked.js";
import type { Job } from "../../ui/job.js";
import { Listing } from "./listing.js";

const COUNTED_IN_CHECKPOINT = "That includes optimizer state, and any variable that is stored twice, as Keras 3 does.";

export async function showCheckpoint(job: Job, index: OpenFile, folder: readonly OpenFile[]): Promise<void> {
  const prefix = checkpointPrefixOf(index.name);
  const dataFiles = folder.filter(({ name }) => isCheckpointDataName(name) && checkpointPrefixOf(name) === prefix);
  const hasValues = dataFiles.length > 0;
  // Tensors are read long after the opening is over, so these last as long as the job does.
  const files = [{ ...index, name: checkpointIndexName(prefix) }, ...dataFiles].map((file) => paced(file, job.signal));
  // That all the data files are missing is said below, in one notice.
  const onWarning = hasValues ? job.warn : () => {};
  const checkpoint = await job.read("Reading the index", [], (_, signal) =>
    openCheckpoint(files, { signal, onWarning }),
  );
  if (!checkpoint) return;
  if (!hasValues) {
    const missing = `The values and the variables' own names are in ${baseName(prefix)}.data-…, which is not among the open files.`;
    job.warn({ message: `${missing} Open the checkpoint's whole folder to see them.` });
  }
  await new Listing(job, checkpoint, hasValues).show(COUNTED_IN_CHECKPOINT);
}

export async function showModelWeights(job: Job, model: Model, picked: Picked): Promise<void> {
  const indexName = checkpointIndexName(checkpointPrefixOf(picked.file.name));
  const index = picked.folder.find(({ name }) => name === indexName);
  if (index) return showCheckpoint(job, index, picked.folder);
  const message =
    "These are only the model's constants. Its variables are in a checkpoint, which is not among the open files. Open the model's whole folder to see them.";
  const constants = graphWeights(model.graph, { onWarning: () => job.warn({ message }) });
  await new Listing(job, constants, true).show("They are the constants of the graph and its functions.");
}
