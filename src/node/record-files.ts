import { BatchWriter } from "../io/batch-writer.js";
import { deflaterFor } from "../io/deflate.js";
import { compressionForName } from "../io/file-names.js";
import type { Compression } from "../io/inflate.js";
import { ownSink } from "../io/sink.js";
import { addRecord } from "../tfrecord/write.js";
import { completeOutputs, type OutputFile, openOutputFile } from "./output-file.js";

/** Several TFRecord files that are written at once, and that appear together or not at all. */
export class RecordFiles {
  readonly #files: OutputFile[] = [];
  readonly #writers: BatchWriter[] = [];

  /** With no `compression`, each file has the one that its name says. */
  constructor(paths: readonly string[], compression?: Compression) {
    try {
      for (const path of paths) {
        const deflate = deflaterFor(compression ?? compressionForName(path));
        const file = openOutputFile(path);
        this.#files.push(file);
        this.#writers.push(new BatchWriter(ownSink(file.stream), { deflate }));
      }
    } catch (error) {
      this.discard();
      throw error;
    }
  }

  /** Adds a record to the file at `index`. Returns a promise only when there is back-pressure to wait for. */
  write(index: number, payload: Uint8Array): Promise<void> | undefined {
    return addRecord(this.#writers[index], payload);
  }

  /** Completes every file, and only then gives them their names. If that fails, it leaves none of them. */
  async complete(): Promise<void> {
    try {
      for (const writer of this.#writers) await writer.finish();
      await completeOutputs(this.#files);
    } finally {
      this.discard();
    }
  }

  /** Removes the files, unless they are complete. */
  discard(): void {
    for (const file of this.#files) file.discard();
  }
}
