// Files that turn up beside models and logs, hold no message, and are known by their first bytes.
import { isLfsPointer, LFS_POINTER } from "./lfs-pointer.js";

const MAGIC: [start: RegExp, description: string][] = [
  [/^\x89PNG\r\n/, "a PNG image"],
  [/^\xff\xd8\xff/, "a JPEG image"],
  [/^GIF8[79]a/, "a GIF image"],
  [/^RIFF.{4}WAVE/s, "a WAV sound"],
  [/^PK\p{Cc}{2}/u, "a zip archive (as .keras, .npz and PyTorch files are)"],
  [/^.{257}ustar/s, "a tar archive"],
  [/^\x89HDF\r\n/, "an HDF5 file (as Keras's .h5 files are)"],
  [/^\x93NUMPY/, "a NumPy array"],
  [/^.{4}TFL3/s, "a TensorFlow Lite model, which is a FlatBuffer"],
  [/^PAR1/, "a Parquet file"],
  [/^%PDF-/, "a PDF document"],
  [/^\x28\xb5\x2f\xfd/, "a zstd stream; decompress it first"],
  [/^BZh\d1AY&SY/, "a bzip2 stream; decompress it first"],
  [/^\xfd7zXZ/, "an xz stream; decompress it first"],
  // One layer of gzip is already off.
  [/^\p{Cc}\x8b\p{Cc}/u, "a file that was gzipped twice; decompress it once first"],
  [/^HloModule /, "an XLA module as text; dump with --xla_dump_hlo_as_proto to read it"],
];

/** As far as the last mark lies, which is tar's. */
export const MAGIC_BYTES = 262;

/** What a file with this start is, such as "a PNG image". Data of our own may start so by chance. */
export function describeForeign(head: Uint8Array): string | undefined {
  if (isLfsPointer(head)) return LFS_POINTER;
  const start = String.fromCharCode(...head.subarray(0, MAGIC_BYTES));
  return MAGIC.find(([pattern]) => pattern.test(start))?.[1];
}
