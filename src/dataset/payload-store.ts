/** Holds many payloads in one reused buffer, so that its memory is known and leaves nothing to collect. */
export class PayloadStore {
  #bytes: Uint8Array;
  /** Payload `i` runs from `#bounds[i]` to `#bounds[i + 1]`. */
  readonly #bounds: Uint32Array;
  readonly #capacity: number;
  #count = 0;

  /** Counts at least 32 bytes for each payload, which pays for its bounds and for its place in an order. */
  constructor(capacity: number) {
    this.#capacity = capacity;
    this.#bytes = new Uint8Array(capacity);
    this.#bounds = new Uint32Array(Math.ceil(capacity / 32) + 1);
  }

  get count(): number {
    return this.#count;
  }

  /** An empty store has room for a payload of any size. */
  hasRoomFor(payload: Uint8Array): boolean {
    if (this.#count === 0) return true;
    return this.#count + 1 < this.#bounds.length && this.#bounds[this.#count] + payload.length <= this.#capacity;
  }

  /** Copies a payload for which there is room. */
  add(payload: Uint8Array): void {
    if (payload.length > this.#bytes.length) this.#bytes = new Uint8Array(payload.length);
    const start = this.#bounds[this.#count];
    this.#bytes.set(payload, start);
    this.#bounds[++this.#count] = start + payload.length;
  }

  /** A view that is valid until `clear`. */
  at(index: number): Uint8Array {
    return this.#bytes.subarray(this.#bounds[index], this.#bounds[index + 1]);
  }

  clear(): void {
    this.#count = 0;
  }
}
