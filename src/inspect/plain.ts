// Files that turn up beside models and logs, and hold no message.
import { isUtf16 } from "../io/text.js";

const MAGIC: [start: RegExp, description: string][] = [
  [/^\x89PNG\r\n/, "a PNG image"],
  [/^\xff\xd8\xff/, "a JPEG image"],
  [/^GIF8[79]a/, "a GIF image"],
  [/^RIFF.{4}WAVE/s, "a WAV sound"],
  [/^PK\p{Cc}{2}/u, "a zip archive (as .keras, .npz and PyTorch files are)"],
  [/^\x89HDF\r\n/, "an HDF5 file (as .h5 models are)"],
  [/^\x93NUMPY/, "a NumPy array"],
  [/^.{4}TFL3/s, "a TensorFlow Lite model, which is a FlatBuffer"],
  [/^PAR1/, "a Parquet file"],
  [/^%PDF-/, "a PDF document"],
  [/^\x28\xb5\x2f\xfd/, "a zstd stream; decompress it first"],
  [/^(\xef\xbb\xbf)?version https:\/\/git-lfs/, "a Git LFS pointer, not the file itself; run `git lfs pull`"],
  [/^HloModule /, "an XLA module as text; dump with --xla_dump_hlo_as_proto to read it"],
];

export function describeByMagic(head: Uint8Array): string | undefined {
  const start = String.fromCharCode(...head.subarray(0, 64));
  return (
    MAGIC.find(([pattern]) => pattern.test(start))?.[1] ?? (isUtf16(head) ? "UTF-16 text; save it as UTF-8" : undefined)
  );
}

const TABLE_FOOTER = [0x57, 0xfb, 0x80, 0x8b, 0x24, 0x75, 0x47, 0xdb];

export function isCheckpointIndex(whole: Uint8Array): boolean {
  return TABLE_FOOTER.every((byte, i) => whole[whole.length - TABLE_FOOTER.length + i] === byte);
}
