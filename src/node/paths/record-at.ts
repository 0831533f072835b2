import type { SourceOptions } from "../../io/input.js";
import { type IndexEntry, readRecordAt as readSliceAt, type Sliceable } from "../../tfrecord/record-index.js";
import { openFile } from "./file-source.js";

/** `readRecordAt` from `tfproto/tfrecord`, which here also takes a path or a file URL. */
export async function readRecordAt(
  file: string | URL | Sliceable,
  index: readonly IndexEntry[],
  n: number,
  options?: SourceOptions,
): Promise<Uint8Array> {
  return readSliceAt(typeof file === "string" || file instanceof URL ? openFile(file) : file, index, n, options);
}
