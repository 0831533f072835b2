import { NO_BYTES, viewOf } from "../wire/bytes.js";

/**
 * Presents chunks as one run of bytes. Whole items are read in place from the caller's chunk; only
 * an item that spans chunks is copied. Memory grows with the bytes received, never with `size`.
 */
export class ChunkBuffer {
  /** The readable bytes are `bytes[pos]` to `bytes[end - 1]`. */
  bytes: Uint8Array = NO_BYTES;
  pos = 0;
  end = 0;
  /** The offset of `bytes[0]` in the whole input. */
  base: number;
  /** How many frames or records have been taken. */
  index = 0;
  #store: Uint8Array = NO_BYTES;
  /** The caller's chunk, and how much of it has been moved to the store. */
  #chunk: Uint8Array = NO_BYTES;
  #moved = 0;

  constructor(startOffset = 0) {
    this.base = startOffset;
  }

  /** The offset of the next unread byte in the whole input. */
  get offset(): number {
    return this.base + this.pos;
  }

  get available(): number {
    return this.end - this.pos + this.#chunk.length - this.#moved;
  }

  /** Borrows `chunk` until `has` next returns false. */
  feed(chunk: Uint8Array): void {
    if (this.#moved < this.#chunk.length) this.has(this.available);
    this.#chunk = chunk;
    this.#moved = 0;
  }

  /** Makes the next `size` bytes readable at `pos`, if they have all arrived. */
  has(size: number): boolean {
    return this.end - this.pos >= size || this.#gather(size);
  }

  #gather(size: number): boolean {
    const chunk = this.#chunk;
    if (this.pos === this.end) {
      this.#show(chunk, this.#moved, chunk.length);
      this.#moved = chunk.length;
      if (this.end - this.pos >= size) return true;
    }
    const held = this.end - this.pos;
    const moving = Math.min(size - held, chunk.length - this.#moved);
    if (this.bytes !== this.#store || this.end + moving > this.#store.length) {
      const unread = this.bytes.subarray(this.pos, this.end);
      // Half again as much, so that copying stays linear even if the reader advances a byte at a time.
      const wanted = Math.ceil((held + moving) * 1.5);
      if (wanted > this.#store.length)
        this.#store = new Uint8Array(Math.min(2 * (held + moving), Math.ceil(1.5 * size)));
      if (held > 0) this.#store.set(unread);
      this.#show(this.#store, 0, held);
    }
    if (moving > 0) this.#store.set(viewOf(chunk, this.#moved, this.#moved + moving), this.end);
    this.#moved += moving;
    this.end += moving;
    return held + moving >= size;
  }

  #show(bytes: Uint8Array, pos: number, end: number): void {
    this.base += this.pos - pos;
    this.bytes = bytes;
    this.pos = pos;
    this.end = end;
  }
}
