// A safetensors file is a uint64 length, a JSON header of that length, and then the tensors' bytes with no gaps.
import { DataType } from "../gen/tensorflow/core/framework/types_decode.js";
import { type ByteSink, withSink } from "../io/sink.js";
import { type WarningOptions, warn, warnOfLoss } from "../io/warning.js";
import { dtypeName, type Layout, layouts } from "../tensor/dtypes.js";
import { countOf, widthOf } from "../tensor/stored.js";
import { describesObjects } from "./names.js";
import { type CheckpointTensor, checkWeights, type Weights, type WeightsOptions } from "./weights.js";

/** Options for `writeSafetensors`. */
export interface SafetensorsOptions extends WeightsOptions, WarningOptions {}

/** What `writeSafetensors` did with the tensors that were picked. */
export interface SafetensorsResult {
  readonly written: CheckpointTensor[];
  /** Those that the format cannot hold. Each is also a `left-out` warning, which gives the reason. */
  readonly leftOut: CheckpointTensor[];
}

const FORMAT_DTYPES: Partial<Record<number, string>> = /*@__PURE__*/ (() => ({
  [DataType.DT_BOOL]: "BOOL",
  [DataType.DT_DOUBLE]: "F64",
  [DataType.DT_FLOAT]: "F32",
  [DataType.DT_HALF]: "F16",
  [DataType.DT_BFLOAT16]: "BF16",
  [DataType.DT_FLOAT8_E5M2]: "F8_E5M2",
  [DataType.DT_FLOAT8_E4M3FN]: "F8_E4M3",
  [DataType.DT_FLOAT8_E5M2FNUZ]: "F8_E5M2FNUZ",
  [DataType.DT_FLOAT8_E4M3FNUZ]: "F8_E4M3FNUZ",
  [DataType.DT_COMPLEX64]: "C64",
  [DataType.DT_INT8]: "I8",
  [DataType.DT_INT16]: "I16",
  [DataType.DT_INT32]: "I32",
  [DataType.DT_INT64]: "I64",
  [DataType.DT_UINT8]: "U8",
  [DataType.DT_UINT16]: "U16",
  [DataType.DT_UINT32]: "U32",
  [DataType.DT_UINT64]: "U64",
  [DataType.DT_QINT8]: "I8",
  [DataType.DT_QINT16]: "I16",
  [DataType.DT_QINT32]: "I32",
  [DataType.DT_QUINT8]: "U8",
  [DataType.DT_QUINT16]: "U16",
}))();

const METADATA_KEY = "__metadata__";
/** Hugging Face's loaders go by `format`, and many of their versions refuse a file that has none. */
const METADATA = { format: "tf" };
const LENGTH_BYTES = 8;
const ALIGNMENT = 8;
/** The `safetensors` package refuses a longer header. */
const MAX_HEADER_BYTES = 100_000_000;
/** Node refuses a write of 2 GiB, and an abort is noticed between writes. */
const WRITE_BYTES = 1 << 26;

function whyLeftOut({ key, dtype }: CheckpointTensor): string | undefined {
  if (key === METADATA_KEY) return "safetensors reserves that key";
  return FORMAT_DTYPES[dtype] ? undefined : `safetensors cannot hold ${dtypeName(dtype)}`;
}

/** A checkpoint describes its objects in strings, and a graph's lone strings are its messages and file names. */
function isBookkeeping({ key, dtype, shape }: CheckpointTensor, weights: Weights): boolean {
  return "prefix" in weights ? describesObjects(key) : dtype === DataType.DT_STRING && countOf(shape) <= 1;
}

function elementBytes({ dtype }: CheckpointTensor): number {
  return widthOf(layouts[dtype] as Layout);
}

function headerFor(tensors: CheckpointTensor[]): Uint8Array {
  let end = 0;
  const entries = tensors.map((tensor) => {
    const start = end;
    end += countOf(tensor.shape) * elementBytes(tensor);
    return [tensor.key, { dtype: FORMAT_DTYPES[tensor.dtype], shape: tensor.shape, data_offsets: [start, end] }];
  });
  const json = new TextEncoder().encode(JSON.stringify({ [METADATA_KEY]: METADATA, ...Object.fromEntries(entries) }));
  const length = Math.ceil(json.length / ALIGNMENT) * ALIGNMENT;
  if (length > MAX_HEADER_BYTES) {
    throw new RangeError(
      `the header takes ${length} bytes, and safetensors allows ${MAX_HEADER_BYTES}; pick fewer tensors`,
    );
  }
  const header = new Uint8Array(LENGTH_BYTES + length).fill(" ".charCodeAt(0));
  new DataView(header.buffer).setBigUint64(0, BigInt(length), true);
  header.set(json, LENGTH_BYTES);
  return header;
}

/**
 * Writes a checkpoint, or a graph's constants, as a safetensors file, and closes the sink. Each tensor keeps
 * TensorFlow's key and its exact bits. A tensor that the format cannot hold is a loss, which `onWarning` accepts.
 * A damaged tensor rejects, and leaves the sink open with an unfinished file.
 */
export async function writeSafetensors(
  checkpoint: Weights,
  sink: ByteSink,
  options?: SafetensorsOptions,
): Promise<SafetensorsResult> {
  options?.signal?.throwIfAborted();
  const written: CheckpointTensor[] = [];
  const leftOut: CheckpointTensor[] = [];
  for (const tensor of checkWeights(checkpoint).tensors) {
    if (options?.filter && !options.filter(tensor)) continue;
    const reason = whyLeftOut(tensor);
    (reason ? leftOut : written).push(tensor);
    if (!reason) continue;
    const tell = isBookkeeping(tensor, checkpoint) ? warn : warnOfLoss;
    tell(options, { code: "left-out", message: `left out ${JSON.stringify(tensor.key)}: ${reason}` });
  }
  // With the widest elements first, every tensor is aligned for a reader that maps the file.
  written.sort((a, b) => elementBytes(b) - elementBytes(a));
  const header = headerFor(written);

  await withSink(sink, async (out) => {
    await out.write(header);
    for (const { key } of written) {
      const bytes = await checkpoint.readBytes(key, options);
      for (let at = 0; at < bytes.length; at += WRITE_BYTES) {
        options?.signal?.throwIfAborted();
        await out.write(bytes.subarray(at, at + WRITE_BYTES));
      }
    }
    await out.close();
  });
  return { written, leftOut };
}
