import { locate } from "../wire/errors.js";
import { ChunkBuffer, type StartPosition } from "./chunk-buffer.js";
import { allBytes, type Framing, maxBytesOf, type SizeOptions } from "./framing.js";
import { asChunk, type ByteSource, type Chunks, isNamed, nameOf, openSource, spentError } from "./source.js";

/** What every reader of a source takes. */
export interface SourceOptions extends SizeOptions {
  /** Stops the reading: it rejects with the signal's reason, and the source is released. */
  signal?: AbortSignal | undefined;
}

function ignore(): void {}

const DONE: IteratorReturnResult<undefined> = { done: true, value: undefined };

/** An open source with its unread bytes. Reads are served in call order; after an error, all raise that error. */
export class Input {
  readonly buffer: ChunkBuffer;
  /** Undefined once the source has ended or been released. */
  #chunks: Chunks | undefined;
  #failure: { error: unknown } | undefined;
  /** Set while any read waits. */
  #lastRead: Promise<unknown> | undefined;
  /** Rejects the wait for a chunk, while there is one. */
  #interrupt: ((error: unknown) => void) | undefined;

  constructor(
    chunks: Chunks,
    readonly file: string | undefined,
    start?: StartPosition,
    /** What the chunks come from, for a reader that may have to go back. */
    readonly source?: ByteSource,
  ) {
    this.buffer = new ChunkBuffer(start);
    this.#chunks = chunks;
  }

  /** Whether a read has met the end, and left nothing. After an error it is false, so that the error is raised again. */
  get isSpent(): boolean {
    return !this.#chunks && !this.#failure && this.buffer.available === 0;
  }

  read<Item>(framing: Framing<Item>, signal?: AbortSignal): Promise<IteratorResult<Item, undefined>> {
    // Most items are already in the buffer, and cost one settled promise.
    try {
      const value = this.#lastRead || this.#failure || signal?.aborted ? undefined : framing.next(this.buffer);
      if (value !== undefined) return Promise.resolve({ done: false, value });
    } catch (error) {
      return this.#fail(error);
    }
    const abort = (): unknown => this.#fail(signal?.reason).catch(ignore);
    signal?.addEventListener("abort", abort);
    const result = this.#readInTurn(framing, signal)
      .catch((error) => this.#fail(error))
      .finally(() => {
        signal?.removeEventListener("abort", abort);
        if (this.#lastRead === result) this.#lastRead = undefined;
      });
    this.#lastRead = result;
    return result;
  }

  async #readInTurn<Item>(
    framing: Framing<Item>,
    signal: AbortSignal | undefined,
  ): Promise<IteratorResult<Item, undefined>> {
    signal?.throwIfAborted();
    await this.#lastRead;
    for (;;) {
      if (this.#failure) throw this.#failure.error;
      const chunks = this.#chunks;
      const value = framing.next(this.buffer) ?? (chunks ? undefined : framing.last(this.buffer));
      if (value !== undefined) return { done: false, value };
      if (!chunks) return DONE;
      const chunk = await new Promise<Awaited<ReturnType<Chunks["next"]>>>((resolve, reject) => {
        this.#interrupt = reject;
        Promise.resolve(chunks.next()).then(resolve, reject);
      });
      this.#interrupt = undefined;
      if (chunk.done) this.#chunks = undefined;
      else this.buffer.feed(asChunk(chunk.value));
    }
  }

  /** Releases the source, and rejects with the input's first error. */
  async #fail(error: unknown): Promise<never> {
    this.#failure ??= { error: locate(error, { file: this.file }) };
    const chunks = this.#chunks;
    this.#chunks = undefined;
    this.#interrupt?.(error);
    // A failure to release must not hide the reason for releasing.
    const released = (async () => chunks?.cancel())().catch(ignore);
    // A generator cannot return while it is producing a chunk, and it may never finish that.
    if (!this.#interrupt) await released;
    throw this.#failure.error;
  }

  /** Releases the source. Reads that still wait, and later ones, reject. */
  close(): Promise<void> {
    return this.#fail(new Error("the input is closed")).catch(ignore);
  }
}

/** The `Input` inside each `ByteInput`. */
export const sharedInputs = /*@__PURE__*/ new WeakMap<object, Input>();

/** An input that is already open stays as it is. Offsets in a new one count from `start`. */
export function openInput(source: ByteSource | Input, start?: StartPosition): Input {
  if (source instanceof Input) return source;
  const shared = sharedInputs.get(isNamed(source) ? source.source : source);
  if (shared?.isSpent) throw spentError();
  return shared ?? new Input(openSource(source), nameOf(source), start, source);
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
      try {
        if (stopped) return Promise.resolve(DONE);
        if (!input) [input, framing] = start();
        return input.read(framing, signal);
      } catch (error) {
        return Promise.reject(error);
      }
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
