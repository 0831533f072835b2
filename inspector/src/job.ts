import type { NamedSource } from "tfproto";
import { button, type Child, el, muted, nodes } from "./dom.js";

/** A file, named by its path from the folder that was opened. */
export interface OpenFile {
  readonly name: string;
  readonly source: Blob;
}

/** Work on the page's thread stops for input and painting this often, and looks at the clock after this many bytes. */
const SLICE_MS = 25;
const SLICE_BYTES = 1 << 16;

/** A turn of the event loop. Unlike a timer, it is not slowed in a background tab. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** The file as a source that leaves the page responsive. */
export function paced(file: OpenFile, signal: AbortSignal, onBytes?: (count: number) => void): NamedSource {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    const reader = file.source.stream().getReader();
    let pausedAt = performance.now();
    try {
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        for (let at = 0; at < read.value.length; at += SLICE_BYTES) {
          if (performance.now() - pausedAt > SLICE_MS) {
            await nextTask();
            pausedAt = performance.now();
          }
          signal.throwIfAborted();
          const slice = read.value.subarray(at, at + SLICE_BYTES);
          onBytes?.(slice.length);
          yield slice;
        }
      }
    } finally {
      await reader.cancel();
    }
  }
  return { name: file.name, source: { [Symbol.asyncIterator]: chunks } };
}

/** One part of the page, with its notices and its long-running reads. It ends when `signal` aborts. */
export class Job {
  readonly #notices = el("div");
  readonly #content = el("div");
  readonly #shown = new Set<string>();
  readonly #stop = new AbortController();
  readonly signal = this.#stop.signal;
  readonly root = el("div", {}, this.#notices, this.#content);

  constructor(parent?: Job) {
    parent?.signal.addEventListener("abort", () => this.stop());
  }

  stop(): void {
    this.#stop.abort();
  }

  add(...children: Child[]): void {
    this.#content.append(...nodes(children));
  }

  #notice(text: string, kind: "error" | "warning"): void {
    if (this.#shown.has(text) || this.#shown.size >= 20) return;
    this.#shown.add(text);
    this.#notices.append(el("p", { className: `notice ${kind}`, role: kind === "error" ? "alert" : "status" }, text));
  }

  readonly warn = ({ message }: { message: string }): void => this.#notice(message, "warning");

  readonly fail = (error: unknown): void => {
    if (!this.signal.aborted) this.#notice((error as Error).message ?? `${error}`, "error");
  };

  /** Reads files under a progress bar that can cancel. A failure becomes a notice, and the result undefined. */
  async read<Result>(
    label: string,
    files: readonly OpenFile[],
    work: (sources: NamedSource[], signal: AbortSignal) => Promise<Result>,
  ): Promise<Result | undefined> {
    const cancel = new AbortController();
    const signal = AbortSignal.any([this.signal, cancel.signal]);
    const bar = el("progress", {
      max: files.reduce((sum, { source }) => sum + source.size, 1),
      value: 0,
      ariaLabel: label,
    });
    const line = el(
      "div",
      { className: "controls progress" },
      muted(label),
      bar,
      button("Cancel", () => cancel.abort()),
    );
    this.#notices.append(line);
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
