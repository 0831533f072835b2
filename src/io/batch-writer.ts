import { Writer } from "../wire/writer.js";
import { type ByteSink, type OpenSink, withSink } from "./sink.js";
import type { Deflater, DeflateStep } from "./zlib/contract.js";

/** A write to a sink costs far more than a small message does, so items are gathered into chunks of this size. */
const BATCH_BYTES = 1 << 16;

const SMALLEST_BATCH_BYTES = 1 << 12;

const utf8 = /*@__PURE__*/ new TextEncoder();

export interface BatchOptions {
  /** From `deflaterFor`. It is passed in so that a bundle that never compresses holds no zlib. */
  deflate?: Deflater | undefined;
  /** Sends a batch that is not full as soon as the producer pauses. */
  sendsWhenIdle?: boolean;
  /** About the most memory to keep between items, for a writer that is one of many. Default: no limit. */
  memoryBytes?: number;
}

/**
 * Gathers small items into chunks for a sink, and may compress them. Adding an item returns a promise only when
 * there is back-pressure to wait for. Once the sink has failed, every call rejects.
 */
export class BatchWriter {
  /** The items not yet sent. To spare a copy, encode an item straight into it, and then call `added`. */
  batch = new Writer();
  readonly #batchBytes: number;
  readonly #keptBytes: number;
  readonly #sink: OpenSink;
  readonly #options: BatchOptions;
  /** Settles when the sink has taken every chunk so far. Absent once it has. */
  #sending: Promise<void> | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(sink: OpenSink, options: BatchOptions) {
    this.#sink = sink;
    this.#options = options;
    this.#keptBytes = Math.max(options.memoryBytes ?? Number.POSITIVE_INFINITY, 4 * SMALLEST_BATCH_BYTES);
    // The buffer grows by doubling, and the last item of a batch runs over.
    this.#batchBytes = Math.min(this.#keptBytes / 4, BATCH_BYTES);
  }

  /** Adds bytes, or text as UTF-8. Large bytes are not copied, so leave them unchanged. */
  write(item: Uint8Array | string): Promise<void> | undefined {
    const { batch } = this;
    if (item.length >= this.#batchBytes) {
      this.#sendBatch("more");
      return this.#send(typeof item === "string" ? utf8.encode(item) : item, "more");
    }
    if (typeof item === "string") {
      batch.reserve(3 * item.length);
      batch.pos += utf8.encodeInto(item, batch.bytes.subarray(batch.pos)).written;
    } else {
      batch.reserve(item.length);
      batch.bytes.set(item, batch.pos);
      batch.pos += item.length;
    }
    return this.added();
  }

  /** Says that `batch` has gained a whole item. */
  added(): Promise<void> | undefined {
    if (this.batch.pos >= this.#batchBytes) return this.#sendBatch("more");
    if (this.#options.sendsWhenIdle) this.#idleTimer ??= setTimeout(() => this.#sendBatch("more"));
    return this.#sending;
  }

  /** Sends every item so far, in a form that can be read even if nothing follows. */
  async flush(): Promise<void> {
    await this.#sendBatch("flush");
  }

  /** Sends what remains, and ends the compressed stream. The sink stays open. */
  async finish(): Promise<void> {
    await this.#sendBatch("end");
  }

  #sendBatch(step: DeflateStep): Promise<void> | undefined {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = undefined;
    const chunk = this.batch.bytes.slice(0, this.batch.pos);
    this.batch.pos = 0;
    if (this.batch.bytes.length > this.#keptBytes) this.batch = new Writer();
    return this.#send(chunk, step);
  }

  /** Uncompressed bytes reach the sink before this returns, so a caller that never yields can still flush. */
  #send(chunk: Uint8Array, step: DeflateStep): Promise<void> | undefined {
    const { deflate } = this.#options;
    if (!deflate && chunk.length === 0) return this.#sending;
    const work = deflate ? this.#sendDeflated(deflate, chunk, step) : this.#sink.write(chunk);
    const sending = Promise.all([this.#sending, work]).then(() => {
      if (this.#sending === sending) this.#sending = undefined;
    });
    // Nothing waits for a batch that the timer sent. The next call reports its failure.
    sending.catch(() => {});
    this.#sending = sending;
    return sending;
  }

  async #sendDeflated(deflate: Deflater, chunk: Uint8Array, step: DeflateStep): Promise<void> {
    await this.#sending;
    for (const part of await deflate(chunk, step)) if (part.length > 0) await this.#sink.write(part);
  }
}

/**
 * Lends `produce` a `BatchWriter` on the sink, after all earlier calls for that sink. What was added before a failure
 * is still written. Leaves the sink open and unlocked.
 */
export function writeBatched(
  sink: ByteSink,
  produce: (out: BatchWriter) => unknown,
  deflate?: Deflater,
): Promise<void> {
  return withSink(sink, async (open) => {
    const out = new BatchWriter(open, { deflate, sendsWhenIdle: true });
    try {
      await produce(out);
    } finally {
      await out.finish();
    }
  });
}
