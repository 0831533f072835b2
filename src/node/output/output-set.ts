import { BatchWriter } from "../../io/batch-writer.js";
import { ownSink } from "../../io/sink.js";
import { deflaterFor } from "../../io/zlib/deflate.js";
import type { Compression } from "../../io/zlib/inflate.js";
import { compressionForName } from "../../names/endings.js";
import { completeOutputs, type OutputFile, openOutputFile } from "./output-file.js";

/** The memory that the batches of all the files share. */
const MEMORY_BYTES = 1 << 25;

/** Several files that are written at once, and that appear together or not at all. */
export class OutputSet {
  /** One for each path. */
  readonly writers: BatchWriter[] = [];
  readonly #files: OutputFile[] = [];

  /** With no `compression`, each file has the one that its name says. */
  constructor(paths: readonly string[], compression?: Compression) {
    const memoryBytes = MEMORY_BYTES / paths.length;
    try {
      for (const path of paths) {
        const deflate = deflaterFor(compression ?? compressionForName(path));
        const file = openOutputFile(path);
        this.#files.push(file);
        this.writers.push(new BatchWriter(ownSink(file.stream), { deflate, memoryBytes }));
      }
    } catch (error) {
      this.discard();
      throw error;
    }
  }

  /** Completes every file, and only then gives them their names. If that fails, it leaves none of them. */
  async complete(): Promise<void> {
    try {
      for (const writer of this.writers) await writer.finish();
      await completeOutputs(this.#files);
    } catch (error) {
      this.discard();
      throw error;
    }
  }

  /** Removes the files, unless they are complete. */
  discard(): void {
    for (const file of this.#files) file.discard();
  }
}
