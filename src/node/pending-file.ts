import { createWriteStream, openSync, renameSync, rmSync, type WriteStream } from "node:fs";
import { basename, dirname, join } from "node:path";
import { finished } from "node:stream/promises";

/** A file that appears whole or not at all. Until `commit` it has a hidden name, which no glob for the real one matches. */
export class PendingFile {
  readonly stream: WriteStream;
  readonly #temporary: string;

  constructor(
    readonly path: string,
    mode?: number,
  ) {
    this.#temporary = join(
      dirname(path),
      `.${basename(path).slice(0, 100)}.${Math.random().toString(36).slice(2)}.tmp`,
    );
    let fd: number;
    try {
      fd = openSync(this.#temporary, "wx", mode);
    } catch (error) {
      throw Object.assign(error as Error, { path, message: (error as Error).message.replace(this.#temporary, path) });
    }
    this.stream = createWriteStream("", { fd, flush: true });
  }

  /** Ends the stream, and waits until its bytes are on the disk. */
  async finish(): Promise<void> {
    await finished(this.stream.writableEnded ? this.stream : this.stream.end());
  }

  /** Gives the finished file its name. */
  commit(): void {
    renameSync(this.#temporary, this.path);
  }

  discard(): void {
    this.stream.on("error", () => {}).destroy();
    rmSync(this.#temporary, { force: true });
  }
}
