interface Key<Value> {
  readonly length: number;
  /** Its bytes, four at a time, up to those in `lastWord`. */
  readonly words: number[];
  readonly lastWord: number;
  readonly value: Value;
  /** Another key with the same hash. */
  readonly collision: Key<Value> | undefined;
  /** The key that was looked up after this one, the last time. */
  next: Key<Value> | undefined;
}

/** 2^32 over the golden ratio. Multiplying by it spreads a word's bits upwards. */
const SPREAD = 0x9e3779b1;

/** The last four bytes, which may overlap the word before them, or all of a shorter run. */
function lastWordOf(view: DataView, start: number, end: number): number {
  if (end - start >= 4) return view.getInt32(end - 4, true);
  let word = 0;
  for (let at = start; at < end; at++) word = (word << 8) | view.getUint8(at);
  return word;
}

function hashOf(view: DataView, start: number, end: number): number {
  let hash = Math.imul(lastWordOf(view, start, end), SPREAD) ^ (end - start);
  for (let at = start; at < end - 4; at += 4) hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(at, true), SPREAD);
  // Thirty bits are a small integer to every engine.
  return hash >>> 2;
}

function matches({ length, words, lastWord }: Key<unknown>, view: DataView, start: number, end: number): boolean {
  if (length !== end - start || lastWord !== lastWordOf(view, start, end)) return false;
  for (let i = 0; i < words.length; i++) if (words[i] !== view.getInt32(start + 4 * i, true)) return false;
  return true;
}

/**
 * A map whose keys are runs of bytes, looked up where they lie, so that no string is made. A file's records mostly
 * name their features in one order, so the key that came next the last time is tried before any hashing.
 */
export class ByteKeys<Value> {
  readonly #byHash = new Map<number, Key<Value>>();
  #previous: Key<Value> | undefined;

  get(view: DataView, start: number, end: number): Value | undefined {
    const expected = this.#previous?.next;
    const key = expected !== undefined && matches(expected, view, start, end) ? expected : this.#find(view, start, end);
    if (key === undefined) return undefined;
    this.#previous = key;
    return key.value;
  }

  #find(view: DataView, start: number, end: number): Key<Value> | undefined {
    let key = this.#byHash.get(hashOf(view, start, end));
    while (key !== undefined && !matches(key, view, start, end)) key = key.collision;
    if (key && this.#previous) this.#previous.next = key;
    return key;
  }

  /** Adds a key that is not yet there. Its bytes are copied. */
  add({ buffer, byteOffset, length }: Uint8Array, value: Value): void {
    const view = new DataView(buffer, byteOffset, length);
    const words: number[] = [];
    for (let at = 0; at < length - 4; at += 4) words.push(view.getInt32(at, true));
    const hash = hashOf(view, 0, length);
    const lastWord = lastWordOf(view, 0, length);
    this.#byHash.set(hash, { length, words, lastWord, value, collision: this.#byHash.get(hash), next: undefined });
  }
}
