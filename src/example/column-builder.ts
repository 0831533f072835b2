import { highWord, lowWord, lowWordIndex } from "../wire/bits.js";
import { ITEM_COST } from "../wire/decoded-size.js";
import { DecodeError } from "../wire/errors.js";
import { readShortVarints } from "../wire/read-bulk.js";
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
/** The most bytes that one varint takes. Only a longer run repays the faster loop's setup. */
const VARINT_BYTES = 10;

/** Gathers one feature's values for a batch. */
export abstract class Column {
  /** Values so far, the current row's included. */
  protected count = 0;
  #rowStart = 0;
  /** Whether the current row has its values. */
  #isRead = false;
  /** The current record's entry for this feature, if it could not be read in place. */
  #unusual: Entry | undefined;
  /** Kept only for a feature of variable length. */
  #offsets = [0];

  constructor(readonly rule: Rule) {}

  /** Reads a `Feature` as TensorFlow lays it out. Returns false for any other layout, kind or value. */
  protected abstract readPlain(r: Reader): boolean;
  protected abstract append(values: Values): void;
  /** Gives up the first `count` values. */
  protected abstract takeValues(): unknown;

  /** Reads an entry in place, if it can. Any fault waits for `endRow`, since a later entry may replace this one. */
  read(r: Reader, entry: Entry): void {
    const { count } = this.rule;
    this.count = this.#rowStart;
    try {
      this.#isRead =
        entry.enterValue(r) && this.readPlain(r) && (count === undefined || this.count - this.#rowStart === count);
    } catch (error) {
      if (error instanceof DecodeError && error.code === "too-large") throw error;
      this.#isRead = false;
    }
    this.#unusual = this.#isRead ? undefined : new Entry().copyFrom(entry);
  }

  endRow(r: Reader): void {
    if (!this.#isRead) this.#complete(r);
    this.#isRead = false;
    this.#rowStart = this.count;
    if (this.rule.count === undefined) this.#offsets.push(this.count);
  }

  /** Fills a row that is not read, with a default or by decoding its entry. This is the one source of errors. */
  #complete(r: Reader): void {
    this.count = this.#rowStart;
    this.append(valuesOf(this.rule, this.#unusual?.decodeFeature(r)));
    this.#unusual = undefined;
  }

  /** Gives up the first `rows` rows, and starts afresh. Any row after them is one that another column refused. */
  take(rows: number): unknown {
    const { count } = this.rule;
    const offsets = count === undefined ? new Uint32Array(this.#offsets.slice(0, rows + 1)) : undefined;
    this.count = count === undefined ? this.#offsets[rows] : count * rows;
    const values = this.takeValues();
    this.#offsets = [0];
    this.count = 0;
    this.#rowStart = 0;
    return offsets ? { values, offsets } : values;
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
    return this.#readIntegers(r);
  }

  #readIntegers(r: Reader): boolean {
    const size = r.end - r.pos;
    const words = this.#reserve(size);
    if (size > VARINT_BYTES) return this.#readRun(r, words);
    while (r.pos < r.end) if (!this.#readInteger(r, words)) return false;
    return true;
  }

  #readRun(r: Reader, words: Int32Array): boolean {
    const stride = this.#wordsPerValue;
    const low = stride === 2 ? LOW : 0;
    // A short varint sets only its low word, and an earlier row or batch may have been here.
    if (stride === 2) words.fill(0, 2 * this.count, 2 * (this.count + r.end - r.pos));
    do {
      this.count += readShortVarints(r, words, stride * this.count + low, stride);
      if (r.pos < r.end && !this.#readInteger(r, words)) return false;
    } while (r.pos < r.end);
    return true;
  }

  /** Returns false for a number that is too wide for an `int32` column. */
  #readInteger(r: Reader, words: Int32Array): boolean {
    const start = r.pos;
    const low = r.varint();
    const high = varintHighWord(r.bytes, start, r.pos);
    const at = this.count++;
    if (this.#wordsPerValue === 1) {
      words[at] = low;
      return high === low >> 31;
    }
    words[2 * at + LOW] = low;
    words[2 * at + HIGH] = high;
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
