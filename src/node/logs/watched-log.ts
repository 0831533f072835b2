import { open, stat } from "node:fs/promises";
import type { GrowingLog } from "../../events/growing-log.js";
import { readOpenRange } from "../paths/read-file.js";

/** A log on disk, which is opened only when it has changed. */
export class WatchedLog<Item> {
  /** The file's identity, size and time at the last look. */
  #stamp = "";

  constructor(
    private readonly path: string,
    private readonly log: GrowingLog<Item>,
  ) {}

  /** Yields what has been written since the last call. */
  async *newItems(): AsyncGenerator<Item, void> {
    const { ino, size, ctimeMs } = await stat(this.path);
    const stamp = `${ino} ${size} ${ctimeMs}`;
    if (stamp === this.#stamp) return;
    // One handle for the whole look, in case the file is replaced meanwhile.
    const file = await open(this.path);
    this.#stamp = stamp;
    try {
      const { size } = await file.stat();
      yield* this.log.newItems({ size, read: (start, end) => readOpenRange(file, this.path, start, end) });
    } finally {
      await file.close();
    }
  }
}
