import { copyBytes } from "../wire/bytes.js";
import { rawChunks } from "./framing.js";
import { type Input, iterate, openInput, sharedInputs } from "./input.js";
import type { ByteSource } from "./source.js";

/**
 * A source that keeps its unread bytes between calls, like Java's `InputStream`, so that frames of
 * different types can follow each other. Overlapping reads are served in call order. After an error,
 * later reads raise the same error.
 */
export class ByteInput implements AsyncIterable<Uint8Array> {
  readonly #input: Input;

  constructor(source: ByteSource) {
    this.#input = openInput(source);
    sharedInputs.set(this, this.#input);
  }

  /** Releases the source. Reads that still wait, and later ones, reject. */
  close(): Promise<void> {
    return this.#input.close();
  }

  /** Yields the unread bytes. */
  [Symbol.asyncIterator](): AsyncIterator<Uint8Array> {
    const next: typeof rawChunks.next = (buffer) => {
      const chunk = rawChunks.next(buffer);
      return chunk && copyBytes(chunk);
    };
    return iterate(() => [openInput(this), { ...rawChunks, next }], undefined);
  }
}
