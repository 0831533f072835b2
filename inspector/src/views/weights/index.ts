// The weights of a checkpoint, or of a model. Data files are read by range, a tensor at a time.
import { graphWeights, openCheckpoint } from "../../../../src/checkpoint/index.js";
import type { Model } from "../../../../src/graph/index.js";
import { baseName } from "../../../../src/names/path.js";
import { type OpenFile, paced } from "../../files/open-file.js";
import type { Picked } from "../../files/picked.js";
import type { Job } from "../../ui/job.js";
import { Listing } from "./listing.js";

const COUNTED_IN_CHECKPOINT = "That includes optimizer state, and any variable that is stored twice, as Keras 3 does.";

export async function showCheckpoint(job: Job, index: OpenFile, folder: readonly OpenFile[]): Promise<void> {
  const prefix = index.name.replace(/\.index$/, "");
  const dataFiles = folder.filter(({ name }) => name.startsWith(`${prefix}.data-`));
  const hasValues = dataFiles.length > 0;
  // Tensors are read long after the opening is over, so these last as long as the job does.
  const files = [{ ...index, name: `${prefix}.index` }, ...dataFiles].map((file) => paced(file, job.signal));
  const onWarning = hasValues ? job.warn : undefined;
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

/** The index of the checkpoint that the folder's `checkpoint` file names, if it has exactly one such file. */
export async function latestIndexName(job: Job, folder: readonly OpenFile[]): Promise<string | undefined> {
  const states = folder.filter(({ name }) => baseName(name) === "checkpoint");
  if (states.length !== 1) return undefined;
  const home = states[0].name.slice(0, -"checkpoint".length);
  const files = folder.filter(({ name }) => name.startsWith(home));
  const latest = await job.read("Finding the latest checkpoint", files, (sources, signal) =>
    openCheckpoint(sources, { signal }),
  );
  return latest && `${latest.prefix}.index`;
}

/** A SavedModel's checkpoint is in `variables`, and a `.meta` graph's has its name. */
function indexFor({ message }: Model, { file, folder }: Picked): OpenFile | undefined {
  const isSavedModel = message.$typeName === "tensorflow.SavedModel";
  const wanted = isSavedModel
    ? file.name.replace(/[^/]*$/, "variables/variables.index")
    : file.name.replace(/(\.meta)?$/, ".index");
  return folder.find(({ name }) => name === wanted);
}

export async function showModelWeights(job: Job, model: Model, picked: Picked): Promise<void> {
  const index = indexFor(model, picked);
  if (index) return showCheckpoint(job, index, picked.folder);
  const message =
    "These are only the model's constants. Its variables are in a checkpoint, which is not among the open files. Open the model's whole folder to see them.";
  const constants = graphWeights(model.graph, { onWarning: () => job.warn({ message }) });
  await new Listing(job, constants, true).show("They are the constants of the graph and its functions.");
}
