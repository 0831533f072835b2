import type { NamedSource } from "../../../src/index.js";
import { type OpenFile, paced } from "../files/open-file.js";
import { Place } from "../shell/place.js";
import { type Child, el, nodes, progressLine } from "./dom.js";
import { type Fault, faultText } from "./faults.js";
import { Notices } from "./notices.js";

/** One part of the page, with its notices and its long-running reads. It ends when `signal` aborts. */
export class Job {
  // Kept apart, so that no number of warnings can crowd out an error.
  readonly #errors = new Notices("error");
  readonly #warnings = new Notices("warning");
  readonly #progress = el("div");
  readonly #content = el("div");
  readonly #stop = new AbortController();
  readonly signal = this.#stop.signal;
  readonly root = el("div", {}, this.#errors.root, this.#warnings.root, this.#progress, this.#content);

  /** With no `place`, it shares its parent's settings. A `new Place()` keeps its settings out of the address. */
  constructor(
    parent?: Job,
    readonly place: Place = parent?.place ?? new Place(),
  ) {
    if (parent?.signal.aborted) this.stop();
    parent?.signal.addEventListener("abort", () => this.stop(), { signal: this.signal });
  }

  stop(): void {
    this.#stop.abort();
  }

  add(...children: Child[]): void {
    this.#content.append(...nodes(children));
  }

  /** Fits the library's `onWarning`. A file that cannot be read at all counts as an error. */
  readonly warn = (warning: Fault): void =>
    (warning.code === "unreadable-file" ? this.#errors : this.#warnings).add(faultText(warning));

  readonly fail = (error: unknown): void => {
    if (!this.signal.aborted) this.#errors.add(faultText(error));
  };

  /** Reads files under a progress bar that can cancel. A failure becomes a notice, and the result undefined. */
  async read<Result>(
    label: string,
    files: readonly OpenFile[],
    work: (sources: NamedSource[], signal: AbortSignal) => Promise<Result>,
  ): Promise<Result | undefined> {
    const cancel = new AbortController();
    const signal = AbortSignal.any([this.signal, cancel.signal]);
    const { line, bar } = progressLine(label, () => cancel.abort());
    bar.max = files.reduce((sum, { source }) => sum + source.size, 1);
    bar.value = 0;
    this.#progress.append(line);
    const advance = (count: number): void => {
      bar.value += count;
    };
    try {
      return await work(
        files.map((file) => paced(file, signal, advance)),
        signal,
      );
    } catch (error) {
      if (cancel.signal.aborted) this.warn({ message: `${label} was cancelled.` });
      else this.fail(error);
      return undefined;
    } finally {
      line.remove();
    }
  }
}

/** Gives a way to start a job that ends the one before it. */
export function inTurn(parent: Job): () => Job {
  let job: Job | undefined;
  return () => {
    job?.stop();
    job = new Job(parent);
    return job;
  };
}
