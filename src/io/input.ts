import { locate } from "../wire/errors.js";
import { ChunkBuffer } from "./chunk-buffer.js";
import { allBytes, type Framing, maxBytesOf, type SizeOptions } from "./framing.js";
import { asChunk, type ByteSource, type Chunks, nameOf, openSource, unnamed } from "./source.js";

/** What every reader of a source takes. */
export interface SourceOptions extends SizeOptions {
  /** Stops the reading: it rejects with the signal's reason, and the source is released. */
  signal?: AbortSignal | undefined;
}

const DONE: IteratorReturnResult<undefined> = { done: true, value: undefined };

/** An open source with its unread bytes. Reads are served in call order; after an error, all raise that error. */
export class Input {
  readonly buffer = new ChunkBuffer();
  /** Undefined once the source has ended or been released. */
  #chunks: Chunks | undefined;
  #failure: { error: unknown } | undefined;
  #waitingReads = 0;
  #lastRead: Promise<unknown> | undefined;
  /** Rejects the wait for a chunk, while there is one. */
  #interrupt: ((error: unknown) => void) | undefined;

  constructor(
    chunks: Chunks,
    readonly file: string | undefined,
  ) {
    this.#chunks = chunks;
  }

  read<Item>(framing: Framing<Item>, signal?: AbortSignal): Promise<IteratorResult<Item, undefined>> {
    // Most items are already in the buffer, and cost one settled promise.
    if (this.#waitingReads === 0 && !this.#failure && !signal?.aborted) {
      try {
        const value = framing.next(this.buffer);
        if (value !== undefined) return Promise.resolve({ done: false, value });
      } catch (error) {
        return this.#raise(error);
      }
    }
    const result = this.#readInTurn(this.#lastRead, framing, signal);
    this.#lastRead = result.catch(() => {});
    return result;
  }

  async #readInTurn<Item>(
    earlier: Promise<unknown> | undefined,
    framing: Framing<Item>,
    signal: AbortSignal | undefined,
  ): Promise<IteratorResult<Item, undefined>> {
    const abort = (): Promise<void> => this.#fail(signal?.reason);
    this.#waitingReads++;
    signal?.addEventListener("abort", abort);
    try {
      signal?.throwIfAborted();
      await earlier;
      for (;;) {
        if (this.#failure) throw this.#failure.error;
        const value = framing.next(this.buffer) ?? (this.#chunks ? undefined : framing.last(this.buffer));
        if (value !== undefined) return { done: false, value };
        if (!this.#chunks) return DONE;
        await this.#pull(this.#chunks);
      }
    } catch (error) {
      return await this.#raise(error);
    } finally {
      this.#waitingReads--;
      signal?.removeEventListener("abort", abort);
    }
  }

  async #pull(chunks: Chunks): Promise<void> {
    const { done, value } = await new Promise<Awaited<ReturnType<Chunks["next"]>>>((resolve, reject) => {
      this.#interrupt = reject;
      Promise.resolve(chunks.next()).then(resolve, reject);
    });
    this.#interrupt = undefined;
    if (done) this.#chunks = undefined;
    else this.buffer.feed(asChunk(value));
  }

  async #raise(error: unknown): Promise<never> {
    await this.#fail(locate(error, { file: this.file }));
    throw this.#failure?.error;
  }

  async #fail(error: unknown): Promise<void> {
    this.#failure ??= { error };
    const chunks = this.#chunks;
    this.#chunks = undefined;
    this.#interrupt?.(error);
    // A failure to release must not hide the reason for releasing.
    const released = (async () => chunks?.cancel())().catch(() => {});
    // A generator cannot return while it is producing a chunk, and it may never finish that.
    if (!this.#interrupt) await released;
  }

  /** Releases the source. Reads that still wait, and later ones, reject. */
  close(): Promise<void> {
    return this.#fail(new Error("the input is closed"));
  }
}

/** The `Input` inside each `ByteInput`. */
export const sharedInputs = /*@__PURE__*/ new WeakMap<object, Input>();

export function openInput(source: ByteSource): Input {
  const inner = unnamed(source);
  return sharedInputs.get(inner) ?? new Input(openSource(inner), nameOf(source));
}

/**
 * Iterates over a framing's items, decoding each only when it is asked for. Like a generator, which
 * would cost three promises an item, it does nothing before the first read; an early `break` closes the input.
 */
export function iterate<Item>(
  start: () => [Input, Framing<Item>],
  signal: AbortSignal | undefined,
): AsyncIterableIterator<Item> {
  let input: Input | undefined;
  let framing: Framing<Item>;
  let stopped = false;
  return {
    next() {
      if (stopped) return Promise.resolve(DONE);
      try {
        if (!input) [input, framing] = start();
      } catch (error) {
        return Promise.reject(error);
      }
      return input.read(framing, signal);
    },
    async return() {
      stopped = true;
      await input?.close();
      return DONE;
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/** Reads an input to its end, as one array. */
export async function readAllBytes(input: Input, options: SourceOptions | undefined): Promise<Uint8Array> {
  return (await input.read(allBytes(maxBytesOf(options)), options?.signal)).value as Uint8Array;
}

/** A stand-in that readers open as `input` itself, with its name and its unread bytes. */
export function sourceOf(input: Input): ByteSource {
  const source: Uint8Array[] = [];
  sharedInputs.set(source, input);
  return source;
}
