import { warnOfLoss } from "../../io/warning.js";
import { plural } from "../../text/words.js";
import type { TakePayload } from "../../tfrecord/find-records.js";
import { FRAMING_BYTES } from "../../tfrecord/layout.js";
import { type ReadRecordsOptions, type RecordSource, readInOrder } from "../../tfrecord/read.js";
import { DataSetTally, LONGEST_NAME, MOST_FEATURES } from "./data-set-tally.js";
import type { ExampleStatistics } from "./types.js";

/** Options for `summarizeExamples`. */
export interface SummarizeExamplesOptions extends ReadRecordsOptions {
  /** Is called about once for each megabyte. `records` and `bytes` count all the files so far, after inflating. */
  onProgress?: ((progress: { file: string | undefined; records: number; bytes: number }) => void) | undefined;
}

const PROGRESS_BYTES = 1 << 20;

/**
 * Reads all the Examples or SequenceExamples of a file, or of an array of files, and describes each feature.
 * Memory does not grow with the data. A record of any other message is a `DecodeError`.
 * Features past the first 10,000 are a loss, which only `onWarning` accepts.
 */
export async function summarizeExamples(
  source: RecordSource,
  options?: SummarizeExamplesOptions,
): Promise<ExampleStatistics> {
  const tally = new DataSetTally();
  let bytes = 0;
  let reportedBytes = 0;
  const addFrom =
    (file: string | undefined): TakePayload<never> =>
    (buffer, start, end) => {
      tally.add(buffer, start, end, { file, index: buffer.index });
      bytes += end - start + FRAMING_BYTES;
      if (bytes - reportedBytes < PROGRESS_BYTES) return undefined;
      reportedBytes = bytes;
      options?.onProgress?.({ file, records: tally.records, bytes });
      options?.signal?.throwIfAborted();
      return undefined;
    };
  // No item is made, so one read runs through all the files.
  await readInOrder(source, options, addFrom).next();

  const statistics = tally.result();
  if (statistics.leftOut > 0) {
    const limit = `only the first ${MOST_FEATURES} are described, and none whose name has over ${LONGEST_NAME} bytes`;
    warnOfLoss(options, {
      code: "left-out",
      message: `features were left out ${plural(statistics.leftOut, "time")}: ${limit}`,
    });
  }
  return statistics;
}
