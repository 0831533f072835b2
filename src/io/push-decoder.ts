import { locate } from "../wire/errors.js";
import type { ChunkBuffer } from "./chunk-buffer.js";
import type { Framing } from "./framing.js";
import { asChunk } from "./source.js";

/** Runs a framing for callers who push chunks. After an error, every call throws that error. */
export class PushDecoder<Item> {
  #failure: { error: unknown } | undefined;
  #ended = false;

  constructor(
    private readonly buffer: ChunkBuffer,
    private readonly framing: Framing<Item>,
    private readonly onItem: (item: Item) => void,
    private readonly file?: string,
  ) {
    if (typeof onItem !== "function") throw new TypeError("a decoder needs a function to call with each item");
  }

  push(chunk: Uint8Array | ArrayBuffer): void {
    if (this.#failure) throw this.#failure.error;
    if (this.#ended) throw new Error("push was called after end");
    this.buffer.feed(asChunk(chunk));
    this.#drain();
  }

  end(): void {
    this.#ended = true;
    this.#drain();
  }

  #drain(): void {
    if (this.#failure) throw this.#failure.error;
    const { buffer, framing, onItem } = this;
    try {
      for (;;) {
        const item = framing.next(buffer) ?? (this.#ended ? framing.last(buffer) : undefined);
        if (item === undefined) return;
        onItem(item);
      }
    } catch (error) {
      this.#failure = { error: this.file === undefined ? error : locate(error, { file: this.file }) };
      throw this.#failure.error;
    }
  }
}
