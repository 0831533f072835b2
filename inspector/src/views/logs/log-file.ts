// Reads one event file: once if it was picked, and as it grows if `tfproto view` serves it.
import { GrowingLog } from "../../../../src/events/growing-log.js";
import { type EventOptions, readPoints } from "../../../../src/events/read.js";
import type { Plugins } from "../../../../src/events/tags.js";
import { DecodeError, type NamedSource, type Warning } from "../../../../src/index.js";
import { openRanges } from "../../../../src/io/range.js";
import type { OpenFile } from "../../files/open-file.js";
import { hasChangedOnDisk } from "../../ui/faults.js";
import type { Job } from "../../ui/job.js";
import { type Content, Contents, type Entry, entryView } from "./contents.js";

export class LogFile {
  contents: Contents;
  /** Whether a fault ended the last reading early. */
  hasFailed = false;
  /** The version of the file that was last read, to its end or to a fault that will not pass. */
  #done: OpenFile | undefined;
  readonly #options: EventOptions = { recover: true, onWarning: (warning) => this.#warn(warning) };
  readonly #growing: GrowingLog<Entry> | undefined;

  /** The files of one run share their `plugins`, and all files share `memory`. */
  constructor(
    private readonly job: Job,
    public file: OpenFile,
    readonly run: string,
    private readonly shared: { isLive: boolean; plugins: Plugins; memory: { bytes: number } },
  ) {
    this.contents = this.#emptyContents();
    if (shared.isLive) this.#growing = new GrowingLog(file.name, entryView, shared.plugins, this.#options);
  }

  get isUpToDate(): boolean {
    return this.#done === this.file;
  }

  /** The bytes at the end of a served log that are no whole record yet. */
  get tornBytes(): number {
    return this.#growing?.tornBytes ?? 0;
  }

  /** Reads what has not been read, from the present `file` as a source. It rejects only if the signal aborts. */
  async readOn(source: NamedSource, signal: AbortSignal): Promise<void> {
    const { file } = this;
    try {
      for await (const entry of await this.#newEntries(source, signal)) this.contents.add(entry);
      this.#done = file;
    } catch (error) {
      signal.throwIfAborted();
      // A served file that was replaced during the reading is about to be listed anew.
      if (this.#growing && hasChangedOnDisk(error)) return;
      this.#done = file;
      this.#fail(error as Error);
    }
  }

  async #newEntries(source: NamedSource, signal: AbortSignal): Promise<AsyncIterable<Entry>> {
    if (this.#growing) {
      const { read } = await openRanges(source, { signal });
      return this.#growing.newItems({ size: this.file.source.size, read }, signal);
    }
    this.contents = this.#emptyContents();
    return readPoints(entryView, source, this.shared.plugins, { ...this.#options, signal });
  }

  #emptyContents(): Contents {
    return new Contents(this.run, this.shared.memory, (position, job) => this.#readAgain(position, job));
  }

  #readAgain(position: number, job: Job): Promise<Content | undefined> {
    return job.read("Reading this step", [this.file], async ([source], signal) => {
      let count = 0;
      for await (const entry of readPoints(entryView, source, this.shared.plugins, { recover: true, signal }))
        if (count++ === position) return entry.content as Content;
      throw new Error(`${source.name} no longer has this step. Open it again.`);
    });
  }

  #warn(warning: Warning): void {
    const { code, reason, message } = warning;
    if (code === "file-shrank" || code === "file-replaced") {
      this.contents = this.#emptyContents();
      this.hasFailed = false;
    }
    this.job.warn(reason === "truncated" ? { code: "torn-tail", message } : warning);
  }

  #fail(error: Error): void {
    this.hasFailed = true;
    if (error instanceof DecodeError) this.job.fail(`${error.message}. The rest of this file is left out.`);
    else this.job.fail(error);
  }
}
