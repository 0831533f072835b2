// Searches a record file, and decodes or copies only the Examples that match.
import type { ExampleFilter } from "../example/filter.js";
import type { ChunkBuffer } from "../io/chunk-buffer.js";
import type { Input } from "../io/input.js";
import { type RecordOptions, records, type TakePayload } from "../tfrecord/find-records.js";
import { readFramed } from "../tfrecord/read.js";
import { DecodeError } from "../wire/errors.js";

function matches(filter: ExampleFilter, { bytes, base }: ChunkBuffer, start: number, end: number): boolean {
  try {
    return filter.matches(bytes.subarray(start, end));
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw new DecodeError(error.code, base + start + error.offset, error.detail, { path: error.path, cause: error });
  }
}

/** What `take` makes of each matching record of an inflated input. With no filter, all match. */
export function readMatching<Item>(
  input: Input,
  filter: ExampleFilter | undefined,
  take: TakePayload<Item>,
  options: RecordOptions,
): AsyncIterable<Item> {
  const takeMatch: TakePayload<Item> = (buffer, start, end) =>
    !filter || matches(filter, buffer, start, end) ? take(buffer, start, end) : undefined;
  return readFramed(input, { ...options, compression: "none" }, (file) => records(options, file, takeMatch));
}
