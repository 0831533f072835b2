// A training loop may compute for minutes without letting a timer run, so a timer alone cannot keep a log current.
import type { ByteSink } from "../io/sink.js";
import { RecordWriter } from "../tfrecord/write.js";

const PERIOD_MS = 1000;
/** How much of each period the caller may spend waiting for a sink. */
const WAIT_BUDGET_MS = 100;

/** Sinks that have stored a chunk by the time that `write` returns. They are never given a batch. */
export const synchronousSinks = /*@__PURE__*/ new WeakSet<ByteSink>();

/**
 * Hands each record to the sink at once. So that a slow sink does not slow the caller, records are gathered
 * for the rest of a second once a tenth of it has gone in waiting.
 */
export class PromptWriter {
  readonly #records: RecordWriter;
  readonly #isSynchronous: boolean;
  #period = { end: 0, waitedMs: 0 };
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `header` goes out with the first record. */
  constructor(sink: ByteSink, header: Uint8Array) {
    this.#records = new RecordWriter(sink);
    this.#isSynchronous = synchronousSinks.has(sink);
    // A failure stays with the record writer, and the next call reports it.
    this.#records.write(header).catch(() => {});
  }

  async write(payload: Uint8Array): Promise<void> {
    const start = performance.now();
    if (start >= this.#period.end) this.#period = { end: start + PERIOD_MS, waitedMs: 0 };
    const period = this.#period;
    const written = this.#records.write(payload);
    if (period.waitedMs >= WAIT_BUDGET_MS && !this.#isSynchronous) {
      this.#timer ??= setTimeout(() => this.flush().catch(() => {}), period.end - start);
      return written;
    }
    await Promise.all([written, this.flush()]);
    period.waitedMs += performance.now() - start;
  }

  flush(): Promise<void> {
    this.#stopTimer();
    return this.#records.flush();
  }

  close(): Promise<void> {
    this.#stopTimer();
    return this.#records.close();
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
