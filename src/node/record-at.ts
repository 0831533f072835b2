import type { SourceOptions } from "../io/input.js";
import { type IndexEntry, readRecordAt as readSliceAt, type Sliceable } from "../tfrecord/record-index.js";
import { openFile } from "./files.js";

/** `readRecordAt` from `tfproto/tfrecord`, which here also takes a path. */
export function readRecordAt(
  file: string | Sliceable,
  index: readonly IndexEntry[],
  n: number,
  options?: SourceOptions,
): Promise<Uint8Array> {
  return readSliceAt(typeof file === "string" ? openFile(file) : file, index, n, options);
}
