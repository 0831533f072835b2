// Finds the features of an encoded Example or SequenceExample in place, with no message in between.
//
//   Example, SequenceExample   1: Features   2: FeatureLists
//   Features, FeatureLists     1: entries, each of   1: key   2: Feature or FeatureList
//   FeatureList                1: Features, one for each step
//   Feature                    1: BytesList   2: FloatList   3: Int64List, each of   1: values
import { type Feature, Features } from "../gen/tensorflow/core/example/feature_decode.js";
import { decodeRange } from "../message/binary.js";
import { decoderOf } from "../message/decode-class.js";
import { skipInEntry } from "../message/maps.js";
import { windowOn } from "../wire/bytes.js";
import { DecodeError } from "../wire/errors.js";
import { Reader, skip } from "../wire/reader.js";

export const FEATURES_TAG = 0x0a;
export const FEATURE_LISTS_TAG = 0x12;
export const ENTRY_TAG = 0x0a;
export const KEY_TAG = 0x0a;
export const ENTRY_VALUE_TAG = 0x12;
export const STEP_TAG = 0x0a;
export const BYTES_LIST_TAG = 0x0a;
export const FLOAT_LIST_TAG = 0x12;
export const INT64_LIST_TAG = 0x1a;
export const VALUES_TAG = 0x0a;

/** Three tags and three lengths. */
const SMALLEST_ENTRY = 6;

/** Nothing in an Example nests deeply, so this bounds only the unknown groups that are stepped over. */
export const RECURSION_LIMIT = 100;

/** Words a fault in a record's bytes for a reader that takes either message. Other errors pass through. */
export function notAnExample(error: unknown): unknown {
  if (!(error instanceof DecodeError) || error.code === "too-large") return error;
  const detail = `a record is not an Example or a SequenceExample: ${error.detail}`;
  return new DecodeError(error.code, error.offset, detail, { cause: error });
}

/** Steps into a field that must have this tag and reach exactly to the reader's end. */
export function enterSoleField(r: Reader, tag: number): boolean {
  return r.pos < r.end && r.bytes[r.pos++] === tag && r.length() === r.end - r.pos;
}

/**
 * Steps from the start of a `Feature` to its packed numbers, if it holds nothing else. In a short one,
 * the two tags and the two lengths before them can be compared as one word.
 */
export function enterSoleValue(r: Reader, listTag: number): boolean {
  const size = r.end - r.pos;
  if (size < 4 || size >= 0x80) return enterSoleField(r, listTag) && enterSoleField(r, VALUES_TAG);
  const head = listTag | ((size - 2) << 8) | (VALUES_TAG << 16) | ((size - 4) << 24);
  r.pos += 4;
  return r.view.getInt32(r.pos - 4, true) === head;
}

/** Steps to the length of the next field with this tag. Returns where the field starts, or -1 at the reader's end. */
export function findField(r: Reader, wanted: number): number {
  while (r.pos < r.end) {
    const start = r.pos;
    const tag = r.tag();
    if (tag === wanted) return start;
    skip(r, tag);
  }
  return -1;
}

/** Where one named feature, or feature list, lies in a record. */
export class Entry {
  /** The whole entry, with its tag. */
  start = 0;
  end = 0;
  /** Its value. `valueStart` is -1 if that is absent or comes in pieces. */
  valueStart = -1;
  valueEnd = 0;

  copyFrom(other: Entry): this {
    this.start = other.start;
    this.end = other.end;
    this.valueStart = other.valueStart;
    this.valueEnd = other.valueEnd;
    return this;
  }

  /** Narrows the reader to the value, if that is in one piece. */
  enterValue(r: Reader): boolean {
    r.pos = this.valueStart;
    r.end = this.valueEnd;
    return this.valueStart >= 0;
  }

  /** A reader of the value, however it is laid out. A message that comes in pieces is those pieces end to end. */
  openValue(r: Reader): Reader {
    if (this.enterValue(r)) return r;
    r.pos = this.start;
    r.end = this.end;
    r.tag();
    const joined = new Uint8Array(r.length());
    let size = 0;
    while (findField(r, ENTRY_VALUE_TAG) >= 0) {
      const piece = r.bytes.subarray(r.take(r.length()), r.pos);
      joined.set(piece, size);
      size += piece.length;
    }
    return new Reader({ ...windowOn(joined), base: (r.base ?? 0) + this.start }, 0, size, RECURSION_LIMIT);
  }

  decodeFeature(r: Reader): Feature {
    const limits = { maxDecodedBytes: r.maxDecodedBytes };
    // An entry with its tag is a whole map of one item.
    return Object.values(decodeRange(decoderOf(Features), r, this.start, this.end, limits).feature)[0];
  }
}

/** Steps through the entries of a record, in any valid layout. If a key repeats, its last entry is the one that counts. */
export class EntryCursor extends Entry {
  keyStart = 0;
  keyEnd = 0;
  #mapEnd = 0;
  #recordEnd = 0;

  /** `mapTag` is `FEATURES_TAG` or `FEATURE_LISTS_TAG`. */
  constructor(private readonly mapTag: number) {
    super();
  }

  rewind(recordStart: number, recordEnd: number): void {
    this.end = recordStart;
    this.#mapEnd = recordStart;
    this.#recordEnd = recordEnd;
  }

  next(r: Reader): boolean {
    return this.#nextShort(r) || this.#nextAny(r);
  }

  /** Takes the commonest entry in one step: a key and then a value, and so short that each length is one byte. */
  #nextShort({ bytes }: Reader): boolean {
    const start = this.end;
    if (start + SMALLEST_ENTRY > this.#mapEnd) return false;
    const length = bytes[start + 1];
    const end = start + 2 + length;
    const keyEnd = start + 4 + bytes[start + 3];
    const valueStart = keyEnd + 2;
    if (length >= 0x80 || end > this.#mapEnd || valueStart > end) return false;
    if (bytes[start] !== ENTRY_TAG || bytes[start + 2] !== KEY_TAG) return false;
    if (bytes[keyEnd] !== ENTRY_VALUE_TAG || bytes[keyEnd + 1] !== end - valueStart) return false;
    this.start = start;
    this.keyStart = start + 4;
    this.keyEnd = keyEnd;
    this.valueStart = valueStart;
    this.valueEnd = end;
    this.end = end;
    return true;
  }

  #nextAny(r: Reader): boolean {
    do {
      r.pos = this.end;
      r.end = this.#mapEnd;
      this.start = findField(r, ENTRY_TAG);
      if (this.start < 0 && !this.#findInNextMap(r)) return false;
      const length = r.length();
      this.end = r.pos + length;
      r.end = this.end;
    } while (!this.#readEntry(r));
    return true;
  }

  #findInNextMap(r: Reader): boolean {
    while (this.start < 0) {
      r.end = this.#recordEnd;
      if (findField(r, this.mapTag) < 0) return false;
      const length = r.length();
      this.#mapEnd = r.pos + length;
      r.end = this.#mapEnd;
      this.start = findField(r, ENTRY_TAG);
    }
    return true;
  }

  /** Returns false for an entry that the decoder takes as an unknown field. */
  #readEntry(r: Reader): boolean {
    let isStray = false;
    let values = 0;
    this.keyStart = 0;
    this.keyEnd = 0;
    while (r.pos < r.end) {
      const tag = r.tag();
      if (tag !== KEY_TAG && tag !== ENTRY_VALUE_TAG) {
        isStray = skipInEntry(r, tag) || isStray;
        continue;
      }
      const start = r.take(r.length());
      if (tag === KEY_TAG) {
        this.keyStart = start;
        this.keyEnd = r.pos;
      } else {
        this.valueStart = start;
        this.valueEnd = r.pos;
        values++;
      }
    }
    if (values !== 1) this.valueStart = -1;
    return !isStray;
  }
}
