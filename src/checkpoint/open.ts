import { DataType } from "../gen/tensorflow/core/framework/types_decode.js";
import { TrackableObjectGraph } from "../gen/tensorflow/core/protobuf/trackable_object_graph_decode.js";
import { type Files, namedFiles } from "../io/files.js";
import type { NamedSource } from "../io/source.js";
import { type WarningOptions, warn } from "../io/warning.js";
import { checkpointIndexName } from "../names/checkpoints.js";
import { countOf, malformed, maxTensorBytesOf, sizesOf, type TensorOptions } from "../tensor/stored.js";
import { type IndexOptions, maxIndexBytesOf, readIndex } from "./bundle-index.js";
import { DataFiles } from "./data-files.js";
import { type FindOptions, findCheckpoint } from "./find.js";
import { namerFor, OBJECT_GRAPH_KEY, ownNamesIn } from "./names.js";
import { markTensor } from "./pairing.js";
import { readTensor, readTensorBytes, type TensorRequest } from "./read-tensor.js";
import { type CheckpointTensor, nameTensor, type ReadTensorOptions, unknownKeyError, type Weights } from "./weights.js";

/** An open checkpoint. Its tensors are in the order of their keys' bytes, and each read verifies a checksum. */
export interface Checkpoint extends Weights {
  /** Which checkpoint this is: the name of its index, without `.index`. */
  readonly prefix: string;
}

/** Options for `openCheckpoint`. */
export interface CheckpointOptions extends FindOptions, IndexOptions, TensorOptions, WarningOptions {}

/** Rejects as soon as the signal fires, even if a source never answers. */
function abortable<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason);
    signal.addEventListener("abort", onAbort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", onAbort));
  });
}

/** The names are a convenience, so a graph that cannot be read is only a warning. */
async function readObjectGraph(
  read: Weights["read"],
  options: CheckpointOptions | undefined,
): Promise<TrackableObjectGraph | undefined> {
  const maxBytes = maxIndexBytesOf(options);
  try {
    const { dtype, shape, data } = await read(OBJECT_GRAPH_KEY, { maxTensorBytes: maxBytes, signal: options?.signal });
    if (dtype !== DataType.DT_STRING || countOf(shape) !== 1) throw malformed(`${OBJECT_GRAPH_KEY} is not one string`);
    return TrackableObjectGraph.fromBinary(data[0], { maxDecodedBytes: maxBytes });
  } catch (error) {
    options?.signal?.throwIfAborted();
    const message = `the names come from the keys, as the object graph is unreadable: ${(error as Error).message}`;
    warn(options, { code: "unreadable-value", message });
    return undefined;
  }
}

/**
 * Opens a checkpoint, given the files of a training folder, of a SavedModel or of the checkpoint alone. It reads the
 * index, and the object graph for the tensors' names, but no weights.
 */
export async function openCheckpoint(files: Files, options?: CheckpointOptions): Promise<Checkpoint> {
  const defaultMaxBytes = maxTensorBytesOf(options);
  const byName = new Map(namedFiles(files).map((file) => [file.name, file]));
  const prefix = await findCheckpoint(byName.values(), options);
  const index = await readIndex(byName.get(checkpointIndexName(prefix)) as NamedSource, options);
  const dataFiles = new DataFiles(byName, prefix, index.shardCount);

  async function readWith<Result>(
    reader: (request: TensorRequest) => Promise<Result>,
    key: string,
    { signal, maxTensorBytes = defaultMaxBytes }: ReadTensorOptions = {},
  ): Promise<Result> {
    signal?.throwIfAborted();
    const maxBytes = maxTensorBytesOf({ maxTensorBytes });
    const entry = index.tensors.get(key);
    if (!entry) throw unknownKeyError(key, tensors);
    try {
      return await abortable(reader({ index, dataFiles, key, entry, maxBytes, signal }), signal);
    } catch (error) {
      throw nameTensor(error, key, signal);
    }
  }
  const read: Weights["read"] = (key, readOptions) => readWith(readTensor, key, readOptions);
  const readBytes: Weights["readBytes"] = (key, readOptions) => readWith(readTensorBytes, key, readOptions);

  const ownNames = ownNamesIn(index.tensors.has(OBJECT_GRAPH_KEY) ? await readObjectGraph(read, options) : undefined);
  const nameOf = namerFor(ownNames);
  const tensors: CheckpointTensor[] = Array.from(index.tensors, ([key, { dtype, shape, crc32c }]) =>
    markTensor(
      { key, name: nameOf(key), dtype, shape: sizesOf(shape) },
      { ownName: ownNames.get(key) ?? "", checksum: crc32c },
    ),
  );
  return { prefix, tensors, read, readBytes };
}
