import { highWord, lowWord, lowWordIndex } from "../wire/bits.js";
import { ITEM_COST } from "../wire/decoded-size.js";
import { DecodeError } from "../wire/errors.js";
import { readInt64Words } from "../wire/read-bulk.js";
import { readBytes } from "../wire/read-scalars.js";
import { readString } from "../wire/read-string.js";
import { type Reader, varintHighWord } from "../wire/reader.js";
import {
  BYTES_LIST_TAG,
  Entry,
  enterSoleField,
  enterSoleValue,
  FLOAT_LIST_TAG,
  INT64_LIST_TAG,
  VALUES_TAG,
} from "./example-bytes.js";
import { type Rule, type Values, valuesOf } from "./spec.js";

const LOW = /*@__PURE__*/ lowWordIndex();
const HIGH = 1 - LOW;

/** Past this size, one copy is faster than a loop, although it has to make two views. */
const BULK_BYTES = 256;

/** Gathers one feature's values for a batch. A row counts only once it is committed. */
export abstract class Column {
  /** Whether the current row has its values. */
  isRead = false;
  /** The current record's entry for this feature, if it could not be read in place. */
  #unusual: Entry | undefined;
  /** Values so far, the current row's included. */
  protected count = 0;
  #committed = 0;
  /** Kept only for a feature of variable length. */
  #offsets = [0];

  constructor(readonly rule: Rule) {}

  /** Reads a `Feature` as TensorFlow lays it out. Returns false for any other layout, kind or value. */
  protected abstract readPlain(r: Reader): boolean;
  protected abstract append(values: Values): void;
  /** Gives up the first `count` values. */
  protected abstract takeValues(): unknown;

  /** Reads an entry in place, if it can. Any fault waits for `complete`, since a later entry may replace this one. */
  read(r: Reader, entry: Entry): void {
    const { count } = this.rule;
    this.count = this.#committed;
    try {
      this.isRead =
        entry.enterValue(r) && this.readPlain(r) && (count === undefined || this.count - this.#committed === count);
    } catch (error) {
      if (error instanceof DecodeError && error.code === "too-large") throw error;
      this.isRead = false;
    }
    if (!this.isRead) this.#unusual = new Entry().copyFrom(entry);
  }

  /** Fills a row that is not read, with a default or by decoding its entry. This is the one source of errors. */
  complete(r: Reader): void {
    this.count = this.#committed;
    this.append(valuesOf(this.rule, this.#unusual?.decodeFeature(r)));
  }

  commit(): void {
    this.isRead = false;
    this.#unusual = undefined;
    this.#committed = this.count;
    if (this.rule.count === undefined) this.#offsets.push(this.count);
  }

  /** Gives up the committed rows, and starts afresh. */
  take(): unknown {
    this.count = this.#committed;
    const values = this.takeValues();
    const column = this.rule.count === undefined ? { values, offsets: new Uint32Array(this.#offsets) } : values;
    this.#offsets = [0];
    this.count = 0;
    this.#committed = 0;
    return column;
  }
}

class BytesColumn extends Column {
  #items: (Uint8Array | string)[] = [];
  readonly #isText = this.rule.kind === "string";

  protected readPlain(r: Reader): boolean {
    if (!enterSoleField(r, BYTES_LIST_TAG)) return false;
    while (r.pos < r.end) {
      if (r.bytes[r.pos++] !== VALUES_TAG) return false;
      r.charge(ITEM_COST);
      this.#items[this.count++] = this.#isText ? readString(r) : readBytes(r);
    }
    return true;
  }

  protected append(values: Values): void {
    for (const value of values) this.#items[this.count++] = value as Uint8Array | string;
  }

  protected takeValues(): unknown {
    const items = this.#items;
    items.length = this.count;
    this.#items = [];
    return items;
  }
}

/** Keeps numbers as their 32-bit words, so that no bigint is made. */
class NumberColumn extends Column {
  #words = new Int32Array(0);
  readonly #wordsPerValue = this.rule.kind === "int64" ? 2 : 1;
  readonly #listTag = this.rule.kind === "float" ? FLOAT_LIST_TAG : INT64_LIST_TAG;
  /** The size of a whole batch, if the feature's length is fixed. */
  readonly #batchWords: number;
  /** The size of the batch before. The first one grows with its rows, as `batchSize` may be far more than there are. */
  #lastWords = 0;

  constructor(rule: Rule, batchSize: number) {
    super(rule);
    this.#batchWords = (rule.count ?? Infinity) * batchSize * this.#wordsPerValue;
  }

  /** Makes room for `most` more values, or for a fixed length if that is less. A row that overflows is refused anyway. */
  #reserve(most: number): Int32Array<ArrayBuffer> {
    if (this.#words.length === this.#batchWords) return this.#words;
    const size = (this.count + Math.min(most, this.rule.count ?? most)) * this.#wordsPerValue;
    if (size > this.#words.length) {
      const larger = new Int32Array(Math.min(Math.max(2 * size, this.#lastWords), this.#batchWords));
      larger.set(this.#words);
      this.#words = larger;
    }
    return this.#words;
  }

  protected readPlain(r: Reader): boolean {
    // An empty list is a tag and a length of 0.
    if (r.end - r.pos === 2) return enterSoleField(r, this.#listTag);
    if (!enterSoleValue(r, this.#listTag)) return false;
    if (this.#listTag === FLOAT_LIST_TAG) return this.#readFloats(r);
    // A varint may be one byte long. Floats take no more room than they had.
    r.charge(4 * this.#wordsPerValue * Math.min(r.end - r.pos, this.rule.count ?? Infinity));
    if (this.#wordsPerValue === 1) return this.#readInt32s(r);
    this.count = readInt64Words(r, this.#reserve(r.end - r.pos), 2 * this.count) >>> 1;
    return true;
  }

  #readInt32s(r: Reader): boolean {
    const words = this.#reserve(r.end - r.pos);
    while (r.pos < r.end) {
      const start = r.pos;
      const low = r.varint();
      if (varintHighWord(r.bytes, start, r.pos) !== low >> 31) return false;
      words[this.count++] = low;
    }
    return true;
  }

  #readFloats({ bytes, view, pos, end }: Reader): boolean {
    const size = end - pos;
    if (size % 4 !== 0) return false;
    const words = this.#reserve(size >>> 2);
    let at = this.count;
    this.count += size >>> 2;
    // On a little-endian machine the bytes are already right.
    if (size > BULK_BYTES && LOW === 0) new Uint8Array(words.buffer).set(bytes.subarray(pos, end), 4 * at);
    else for (let from = pos; from < end; from += 4) words[at++] = view.getInt32(from, true);
    return true;
  }

  protected append(values: Values): void {
    const words = this.#reserve(values.length);
    if (this.rule.kind === "int64") {
      for (const [i, value] of (values as bigint[]).entries()) {
        words[2 * (this.count + i) + LOW] = lowWord(value);
        words[2 * (this.count + i) + HIGH] = highWord(value);
      }
    } else if (values.length > 0) {
      const numbers = this.rule.kind === "float" ? new Float32Array(words.buffer) : words;
      numbers.set(values as number[], this.count);
    }
    this.count += values.length;
  }

  protected takeValues(): unknown {
    this.#lastWords = this.count * this.#wordsPerValue;
    let words = this.#words;
    // A whole batch of fixed length fills its array exactly, and is handed over with no second copy.
    if (this.#lastWords === words.length) this.#words = new Int32Array(0);
    else words = words.slice(0, this.#lastWords);
    if (this.rule.kind === "int32") return words;
    return this.rule.kind === "int64" ? new BigInt64Array(words.buffer) : new Float32Array(words.buffer);
  }
}

export function createColumn(rule: Rule, batchSize: number): Column {
  return rule.kind === "bytes" || rule.kind === "string" ? new BytesColumn(rule) : new NumberColumn(rule, batchSize);
}
