// Files that turn up beside models and logs, and hold no message.
import { isLayersModel } from "../../graph/decode.js";
import { isUtf16 } from "../../text/decode.js";
import type { Kind } from "./contract.js";

const MAGIC: [start: RegExp, description: string][] = [
  [/^\x89PNG\r\n/, "a PNG image"],
  [/^\xff\xd8\xff/, "a JPEG image"],
  [/^GIF8[79]a/, "a GIF image"],
  [/^RIFF.{4}WAVE/s, "a WAV sound"],
  [/^PK\p{Cc}{2}/u, "a zip archive (as .keras, .npz and PyTorch files are)"],
  [/^.{257}ustar/s, "a tar archive"],
  [/^\x89HDF\r\n/, "an HDF5 file (as .h5 models are)"],
  [/^\x93NUMPY/, "a NumPy array"],
  [/^.{4}TFL3/s, "a TensorFlow Lite model, which is a FlatBuffer"],
  [/^PAR1/, "a Parquet file"],
  [/^%PDF-/, "a PDF document"],
  [/^\x28\xb5\x2f\xfd/, "a zstd stream; decompress it first"],
  [/^BZh\d1AY&SY/, "a bzip2 stream; decompress it first"],
  [/^\xfd7zXZ/, "an xz stream; decompress it first"],
  // One layer of gzip is already off.
  [/^\p{Cc}\x8b\p{Cc}/u, "a file that was gzipped twice; decompress it once first"],
  [/^(\xef\xbb\xbf)?version https:\/\/git-lfs/, "a Git LFS pointer, not the file itself; run `git lfs pull`"],
  [/^HloModule /, "an XLA module as text; dump with --xla_dump_hlo_as_proto to read it"],
];

/** As far as the last mark lies, which is tar's. */
const MAGIC_BYTES = 262;

export const foreign: Kind<"foreign"> = {
  name: "foreign",
  describeBytes(head) {
    const start = String.fromCharCode(...head.subarray(0, MAGIC_BYTES));
    const marked = MAGIC.find(([pattern]) => pattern.test(start));
    if (marked) return marked[1];
    if (isUtf16(head)) return "UTF-16 text; save it as UTF-8";
    const isLayers = isLayersModel(new TextDecoder().decode(head));
    return isLayers ? "a TensorFlow.js layers model, which holds Keras's layers and no graph" : undefined;
  },
};
