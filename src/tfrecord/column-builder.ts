import { highWord, lowWord, lowWordIndex } from "../wire/bits.js";
import { readInt64Words } from "../wire/read-bulk.js";
import { readBytes } from "../wire/read-scalars.js";
import { readString } from "../wire/read-string.js";
import type { Reader } from "../wire/reader.js";
import type { Rule, Values } from "./spec.js";

/** The tag of the `value` field in each of the three list messages. */
const VALUE_TAG = 0x0a;
/** The tag in `Feature` of each kind's list. */
const LIST_TAGS = { bytes: 0x0a, string: 0x0a, float: 0x12, int64: 0x1a };

const LOW = /*@__PURE__*/ lowWordIndex();
const HIGH = 1 - LOW;

/** Past this size, one copy is faster than a loop, although it has to make two views. */
const BULK_BYTES = 256;

/** Steps into a field that must have this tag and reach exactly to the reader's end. */
export function enterSoleField(r: Reader, tag: number): boolean {
  return r.pos < r.end && r.bytes[r.pos++] === tag && r.length() === r.end - r.pos;
}

/** Gathers one feature's values for a batch. A row counts only once it is committed. */
export class Column {
  /** Where this feature lies in the record being read. `start` is -1 if it is absent. */
  start = -1;
  end = 0;
  /** Numbers are kept as their 32-bit words, so that no bigint is made. */
  #words = new Int32Array(256);
  #items: (Uint8Array | string)[] = [];
  /** Values so far, the current row's included. */
  #count = 0;
  #committed = 0;
  /** Kept only for a feature of variable length. */
  #offsets = [0];
  readonly #listTag: number;

  constructor(readonly rule: Rule) {
    this.#listTag = LIST_TAGS[rule.kind];
  }

  #reserve(size: number): Int32Array {
    if (size > this.#words.length) {
      const larger = new Int32Array(Math.max(size, 2 * this.#words.length));
      larger.set(this.#words);
      this.#words = larger;
    }
    return this.#words;
  }

  /** Reads a `Feature` laid out as TensorFlow writes it. Returns false for any other, or one that breaks the rule. */
  readFeature(r: Reader): boolean {
    const { kind, count } = this.rule;
    const before = this.#count;
    r.pos = this.start;
    r.end = this.end;
    if (!enterSoleField(r, this.#listTag)) return false;
    if (kind === "bytes" || kind === "string") {
      while (r.pos < r.end) {
        if (r.bytes[r.pos++] !== VALUE_TAG) return false;
        this.#items[this.#count++] = kind === "bytes" ? readBytes(r) : readString(r);
      }
    } else if (r.pos < r.end) {
      if (!enterSoleField(r, VALUE_TAG)) return false;
      if (kind === "int64") this.#readInt64s(r);
      else if ((r.end - r.pos) % 4 === 0) this.#readFloats(r);
      else return false;
    }
    return count === undefined || this.#count - before === count;
  }

  #readInt64s(r: Reader): void {
    const start = 2 * this.#count;
    this.#count = readInt64Words(r, this.#reserve(start + 2 * (r.end - r.pos)), start) >>> 1;
  }

  #readFloats({ bytes, view, pos, end }: Reader): void {
    let at = this.#count;
    const out = this.#reserve(at + ((end - pos) >>> 2));
    this.#count += (end - pos) >>> 2;
    // On a little-endian machine the bytes are already right.
    if (end - pos > BULK_BYTES && LOW === 0) new Uint8Array(out.buffer).set(bytes.subarray(pos, end), 4 * at);
    else for (let from = pos; from < end; from += 4) out[at++] = view.getInt32(from, true);
  }

  append(values: Values): void {
    for (const value of values) {
      const at = this.#count++;
      if (typeof value === "bigint") {
        const out = this.#reserve(2 * at + 2);
        out[2 * at + LOW] = lowWord(value);
        out[2 * at + HIGH] = highWord(value);
      } else if (typeof value === "number") {
        new Float32Array(this.#reserve(at + 1).buffer)[at] = value;
      } else {
        this.#items[at] = value;
      }
    }
  }

  commit(): void {
    this.#committed = this.#count;
    if (this.rule.count === undefined) this.#offsets.push(this.#count);
  }

  rollBack(): void {
    this.#count = this.#committed;
  }

  /** Gives up the committed rows, and starts afresh. */
  take(): unknown {
    this.rollBack();
    const { kind, count } = this.rule;
    let values: unknown;
    if (kind === "int64") values = new BigInt64Array(this.#words.slice(0, 2 * this.#count).buffer);
    else if (kind === "float") values = new Float32Array(this.#words.slice(0, this.#count).buffer);
    else values = this.#items.slice(0, this.#count);
    const column = count === undefined ? { values, offsets: new Uint32Array(this.#offsets) } : values;
    this.#items = [];
    this.#offsets = [0];
    this.#count = 0;
    this.#committed = 0;
    return column;
  }
}
