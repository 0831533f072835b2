// From the bytes of an Example straight to its plain row, with no message in between.
import { utf8Text } from "../../text/bytes.js";
import { fromWords } from "../../wire/bits.js";
import type { Window } from "../../wire/bytes.js";
import { DecodeError } from "../../wire/errors.js";
import { decodeAscii } from "../../wire/read-string.js";
import { Reader, varintHighWord } from "../../wire/reader.js";
import { TINY_RUN } from "../../wire/sizes.js";
import { ByteKeys } from "../byte-keys.js";
import {
  BYTES_LIST_TAG,
  EntryCursor,
  enterSoleField,
  enterSoleValue,
  FEATURES_TAG,
  FLOAT_LIST_TAG,
  INT64_LIST_TAG,
  RECURSION_LIMIT,
} from "../example-bytes.js";
import { plainValueOf } from "./from-example.js";
import { Literal, type PlainCell, type PlainRow, type PlainValue } from "./values.js";

/** A larger record is left to the decoder, which limits the memory that it may take. */
const MAX_RECORD_BYTES = 1 << 18;

interface Key {
  readonly name: string;
  readonly isWanted: boolean;
  /** The number of the latest record that had it. */
  record: number;
}

function readInteger(r: Reader): PlainValue {
  const start = r.pos;
  const low = r.varint();
  const high = varintHighWord(r.bytes, start, r.pos);
  return high === low >> 31 ? new Literal(`${low}`, "int64", low) : plainValueOf(fromWords(low, high));
}

function readValue(r: Reader, listTag: number): PlainValue {
  if (listTag === INT64_LIST_TAG) return readInteger(r);
  if (listTag === FLOAT_LIST_TAG) return plainValueOf(r.view.getFloat32(r.take(4), true));
  const length = r.end - r.pos;
  const start = r.take(length);
  const text = length <= TINY_RUN ? decodeAscii(r.bytes, start, length) : undefined;
  return text ?? plainValueOf(r.bytes.slice(start, r.end));
}

/** The values from the reader's position to its end. */
function readCell(r: Reader, listTag: number): PlainCell {
  const first = readValue(r, listTag);
  if (r.pos === r.end) return first;
  const values = [first];
  while (r.pos < r.end) values.push(readValue(r, listTag));
  return values;
}

/** Stands for a cell when only its shape matters. */
function readShape(r: Reader, listTag: number): PlainCell {
  if (listTag === BYTES_LIST_TAG) return "";
  if (listTag === FLOAT_LIST_TAG) r.take(4);
  else r.varint();
  return r.pos === r.end ? "" : [];
}

/** Reads the usual Example, in which each feature is packed numbers or one bytes value, and nothing else is. */
export class RecordRows {
  readonly #keys = new ByteKeys<Key>();
  readonly #entries = new EntryCursor(FEATURES_TAG);
  readonly #readCell: typeof readCell;
  #record = 0;

  /** With `shapes`, a cell shows only whether it is a list. `wants` is asked once of each name. */
  constructor(
    detail: "values" | "shapes",
    private readonly wants: (name: string) => boolean,
  ) {
    this.#readCell = detail === "values" ? readCell : readShape;
  }

  /** Undefined for any other record, sound or not, which is for the decoder to read or to refuse. */
  readonly read = (window: Window, start: number, end: number): PlainRow | undefined => {
    if (end - start > MAX_RECORD_BYTES) return undefined;
    try {
      return this.#readRow(new Reader(window, start, end, RECURSION_LIMIT));
    } catch (error) {
      if (error instanceof DecodeError) return undefined;
      throw error;
    }
  };

  #readRow(r: Reader): PlainRow | undefined {
    const { end } = r;
    const entries = this.#entries;
    entries.rewind(r.pos, end);
    if (!enterSoleField(r, FEATURES_TAG)) return undefined;
    const names: string[] = [];
    const cells: PlainCell[] = [];
    this.#record++;
    for (let at = r.pos; at < end; at = entries.end) {
      const key = entries.next(r) && entries.start === at ? this.#newKeyOf(r) : undefined;
      if (!key || !entries.enterValue(r)) return undefined;
      if (!key.isWanted) continue;
      const tag = r.bytes[r.pos];
      const isKnown = tag === INT64_LIST_TAG || tag === FLOAT_LIST_TAG || tag === BYTES_LIST_TAG;
      if (!isKnown || !enterSoleValue(r, tag)) return undefined;
      names.push(key.name);
      cells.push(this.#readCell(r, tag));
    }
    return { names, cells };
  }

  /** The current entry's key, unless it is not UTF-8 or this record has had it before. */
  #newKeyOf({ bytes, view }: Reader): Key | undefined {
    const { keyStart, keyEnd } = this.#entries;
    let key = this.#keys.get(view, keyStart, keyEnd);
    if (!key) {
      const name = utf8Text(bytes.subarray(keyStart, keyEnd));
      if (name === undefined) return undefined;
      key = { name, isWanted: this.wants(name), record: 0 };
      this.#keys.add(bytes.subarray(keyStart, keyEnd), key);
    }
    if (key.record === this.#record) return undefined;
    key.record = this.#record;
    return key;
  }
}
