import { type Window, windowOn } from "../wire/bytes.js";

/** Not the empty array that messages share, which a caller can detach. */
const EMPTY = /*@__PURE__*/ new Uint8Array();

/** Where in a file some bytes begin, when that is not at its start. */
export interface StartPosition {
  readonly offset: number;
  /** How many frames or records come before them. */
  readonly index?: number | undefined;
}

/**
 * Presents chunks as one run of bytes. Whole items are read in place from the caller's chunk; only
 * an item that spans chunks is copied. Memory grows with the bytes received, never with `size`.
 */
export class ChunkBuffer implements Window {
  /** The readable bytes are `bytes[pos]` to `bytes[end - 1]`. */
  declare bytes: Window["bytes"];
  declare view: DataView;
  pos = 0;
  end = 0;
  /** The offset of `bytes[0]` in the whole input. */
  base: number;
  /** How many frames or records have been taken. */
  index: number;
  #store = windowOn(EMPTY);
  /** What has not yet been shown of the caller's chunk. */
  #rest: Uint8Array = EMPTY;

  constructor(start?: StartPosition) {
    this.base = start?.offset ?? 0;
    this.index = start?.index ?? 0;
  }

  /** The offset of the next unread byte in the whole input. */
  get offset(): number {
    return this.base + this.pos;
  }

  get available(): number {
    return this.end - this.pos + this.#rest.length;
  }

  /** Borrows `chunk` until `has` next returns false. */
  feed(chunk: Uint8Array): void {
    this.has(this.available);
    this.#rest = chunk;
  }

  /** Makes the next `size` bytes readable at `pos`, if they have all arrived. */
  has(size: number): boolean {
    return this.end - this.pos >= size || this.#gather(size);
  }

  #gather(size: number): boolean {
    if (this.pos === this.end) {
      this.#show(windowOn(this.#rest), this.#rest.length);
      this.#rest = EMPTY;
      if (this.end >= size) return true;
    }
    const { bytes, pos, end } = this;
    const moving = this.#rest.subarray(0, size - end + pos);
    const held = end - pos + moving.length;
    if (bytes !== this.#store.bytes || end + moving.length > bytes.length) {
      // At least half again as much, so that copying stays linear even if the reader advances a byte at a time.
      if (1.5 * held > this.#store.bytes.length)
        this.#store = windowOn(new Uint8Array(Math.min(4 * held, 1.5 * size + 1)));
      this.#store.bytes.set(bytes.subarray(pos, end));
      this.#show(this.#store, end - pos);
    }
    this.bytes.set(moving, this.end);
    this.end += moving.length;
    this.#rest = this.#rest.subarray(moving.length);
    return held >= size;
  }

  #show(window: Window, end: number): void {
    Object.assign(this, window, { base: this.offset, pos: 0, end });
  }
}
