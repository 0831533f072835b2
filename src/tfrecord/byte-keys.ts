import { NO_BYTES, type Window, windowOn } from "../wire/bytes.js";

interface Key<Value> {
  /** Where its bytes lie in the pool. */
  readonly start: number;
  readonly length: number;
  readonly value: Value;
  /** Another key with the same hash. */
  readonly collision: Key<Value> | undefined;
  /** The key that was looked up after this one, the last time. */
  next: Key<Value> | undefined;
}

/** 2^32 over the golden ratio. Multiplying by it spreads a word's bits upwards. */
const SPREAD = 0x9e3779b1;

function hashOf(view: DataView, start: number, end: number): number {
  let hash = end - start;
  let at = start;
  for (; at + 4 <= end; at += 4) hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(at, true), SPREAD);
  for (; at < end; at++) hash = Math.imul(hash ^ view.getUint8(at), SPREAD);
  // Thirty bits are a small integer to every engine.
  return hash >>> 2;
}

/**
 * A map whose keys are runs of bytes, looked up where they lie, so that no string is made. A file's records mostly
 * name their features in one order, so the key that came next the last time is tried before any hashing.
 */
export class ByteKeys<Value> {
  #pool: Window = windowOn(NO_BYTES);
  #poolEnd = 0;
  readonly #byHash = new Map<number, Key<Value>>();
  #previous: Key<Value> | undefined;

  get(view: DataView, start: number, end: number): Value | undefined {
    const previous = this.#previous;
    let key = previous?.next;
    if (key === undefined || !this.#matches(key, view, start, end)) {
      key = this.#byHash.get(hashOf(view, start, end));
      while (key !== undefined && !this.#matches(key, view, start, end)) key = key.collision;
      if (key === undefined) return undefined;
      if (previous) previous.next = key;
    }
    this.#previous = key;
    return key.value;
  }

  /** Adds a key that is not yet there. Its bytes are copied. */
  add(bytes: Uint8Array, value: Value): void {
    const start = this.#poolEnd;
    this.#poolEnd += bytes.length;
    if (this.#poolEnd > this.#pool.bytes.length) {
      const larger = windowOn(new Uint8Array(2 * this.#poolEnd));
      larger.bytes.set(this.#pool.bytes);
      this.#pool = larger;
    }
    this.#pool.bytes.set(bytes, start);
    const hash = hashOf(this.#pool.view, start, this.#poolEnd);
    this.#byHash.set(hash, { start, length: bytes.length, value, collision: this.#byHash.get(hash), next: undefined });
  }

  #matches(key: Key<Value>, view: DataView, start: number, end: number): boolean {
    if (key.length !== end - start) return false;
    const pool = this.#pool.view;
    const shift = key.start - start;
    const lastWord = end - 4;
    if (lastWord < start) {
      for (let at = start; at < end; at++) if (view.getUint8(at) !== pool.getUint8(at + shift)) return false;
      return true;
    }
    for (let at = start; at < lastWord; at += 4) {
      if (view.getInt32(at, true) !== pool.getInt32(at + shift, true)) return false;
    }
    // The last word overlaps the one before it.
    return view.getInt32(lastWord, true) === pool.getInt32(lastWord + shift, true);
  }
}
