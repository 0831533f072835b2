// The event files of a folder, kept up to date with it.
import { joinCurves, type ScalarCurve } from "../../../../src/events/curves.js";
import type { Plugins } from "../../../../src/events/tags.js";
import type { NamedSource } from "../../../../src/index.js";
import { runOf } from "../../../../src/names/logs.js";
import { compareText } from "../../../../src/text/compare.js";
import type { Folder } from "../../files/folder.js";
import { type OpenFile, paced } from "../../files/open-file.js";
import { Watched } from "../../shell/watched.js";
import { button, el } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { entryIn } from "./contents.js";
import { LogFile } from "./log-file.js";

/** An update of fewer bytes is over too soon for a progress bar, which would only make the page jump. */
const QUIET_BYTES = 1 << 23;

/** A browser stops reading a picked file once it changes, so the runs that may still be going are read first. */
function newestRunsFirst(logs: LogFile[]): LogFile[] {
  const times = new Map<string, number>();
  for (const { run, file } of logs) times.set(run, Math.max(times.get(run) ?? 0, file.source.lastModified ?? 0));
  return logs.toSorted((a, b) => (times.get(b.run) ?? 0) - (times.get(a.run) ?? 0));
}

/** It tells its watchers after each reading. */
export class Logs extends Watched {
  /** In name order. */
  files: readonly LogFile[] = [];
  readonly #pluginsByRun = new Map<string, Plugins>();
  readonly #memory = { bytes: 0 };
  /** It has a notice while the reading is cancelled. */
  readonly status = el("div");
  #isPaused = false;
  #isReading = false;
  /** How many bytes the files had at the last reading, if there was one. */
  #bytesRead: number | undefined;

  constructor(
    private readonly job: Job,
    private readonly folder: Folder,
    private readonly isLog: (name: string) => boolean,
  ) {
    super();
  }

  /** Resolves after the first reading, and goes on until the job ends. */
  async follow(): Promise<void> {
    await this.#catchUp();
    this.folder.watch(this.job, () => {
      if (!this.#isPaused) this.#catchUp().catch(this.job.fail);
    });
  }

  /** A curve for each wanted run that has the tag. */
  curvesOf(tag: string, wantsRun: (run: string) => boolean): ScalarCurve[] {
    const partsByRun = new Map<string, ScalarCurve[]>();
    for (const { run, contents } of this.files) {
      const curve = contents.curves.get(tag);
      if (curve && wantsRun(run)) entryIn(partsByRun, run, (): ScalarCurve[] => []).push(curve);
    }
    return [...partsByRun.values()].map(joinCurves);
  }

  /** The tag's latest description, in one run or in any. */
  descriptionOf(tag: string, run?: string): string {
    const described = this.files.filter(({ contents }) => contents.descriptions.has(tag));
    return described.findLast((file) => (run ?? file.run) === file.run)?.contents.descriptions.get(tag) ?? "";
  }

  async #catchUp(): Promise<void> {
    if (this.#isReading) return;
    this.#isReading = true;
    this.#setPaused(false);
    let listed: readonly OpenFile[] | undefined;
    while (listed !== this.folder.files && !this.#isPaused && !this.job.signal.aborted) {
      listed = this.folder.files;
      await this.#read(listed.filter(({ name }) => this.isLog(name)));
    }
    this.#isReading = false;
  }

  #setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    this.status.replaceChildren();
    if (!isPaused) return;
    const readOn = button("Read on", () => this.#catchUp().catch(this.job.fail));
    this.status.append(el("p", { className: "controls notice" }, "Only a part of the logs has been read.", readOn));
  }

  #logOf(file: OpenFile): LogFile {
    const run = runOf(file.name.replaceAll("\\", "/"));
    const plugins = entryIn(this.#pluginsByRun, run, (): Plugins => new Map());
    return new LogFile(this.job, file, run, { isLive: this.folder.isLive, plugins, memory: this.#memory });
  }

  async #read(files: OpenFile[]): Promise<void> {
    const { job } = this;
    const known = new Map(this.files.map((log) => [log.file.name, log]));
    const logs = files
      .sort((a, b) => compareText(a.name, b.name))
      .map((file) => Object.assign(known.get(file.name) ?? this.#logOf(file), { file }));
    const due = newestRunsFirst(logs.filter(({ isUpToDate }) => !isUpToDate));
    if (due.length === 0 && logs.length === known.size) return;
    const readAll = async (sources: NamedSource[], signal: AbortSignal): Promise<boolean> => {
      for (const [i, log] of due.entries()) await log.readOn(sources[i], signal);
      return true;
    };
    const bytes = files.reduce((sum, { source }) => sum + source.size, 0);
    const isQuiet = this.#bytesRead !== undefined && bytes - this.#bytesRead < QUIET_BYTES;
    const dueFiles = due.map(({ file }) => file);
    const isWhole = isQuiet
      ? await readAll(
          dueFiles.map((file) => paced(file, job.signal)),
          job.signal,
        )
      : await job.read("Reading the logs", dueFiles, readAll);
    this.#bytesRead = isWhole ? bytes : undefined;
    this.#setPaused(!isWhole);
    this.files = logs;
    this.changed();
  }
}
