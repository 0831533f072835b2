// Finds a few named features in an encoded Example or SequenceExample, and steps over all the others.
import { utf8Text } from "../text/bytes.js";
import type { Reader } from "../wire/reader.js";
import { ByteKeys } from "./byte-keys.js";
import { Entry, EntryCursor } from "./example-bytes.js";

export class FeatureFinder {
  readonly #cursor: EntryCursor;
  readonly #names: readonly string[];
  readonly #places = new ByteKeys<number>();

  /** `mapTag` is `FEATURES_TAG` or `FEATURE_LISTS_TAG`. The names must differ. */
  constructor(mapTag: number, names: readonly string[]) {
    this.#cursor = new EntryCursor(mapTag);
    this.#names = names;
    for (const [place, name] of names.entries()) this.#places.add(new TextEncoder().encode(name), place);
  }

  /** The entry of each name, if the record from `start` to `end` has it. */
  find(r: Reader, start: number, end: number): (Entry | undefined)[] {
    const cursor = this.#cursor;
    const found = new Array<Entry | undefined>(this.#names.length);
    cursor.rewind(start, end);
    while (cursor.next(r)) {
      const place = this.#places.get(r.view, cursor.keyStart, cursor.keyEnd);
      if (place !== undefined) found[place] = new Entry().copyFrom(cursor);
    }
    return found;
  }

  /** The names that the record does have, to suggest in place of one that it lacks. */
  namesIn(r: Reader, start: number, end: number): string[] {
    const cursor = this.#cursor;
    const names: string[] = [];
    cursor.rewind(start, end);
    while (cursor.next(r)) {
      const name = utf8Text(r.bytes.subarray(cursor.keyStart, cursor.keyEnd));
      if (name !== undefined) names.push(name);
    }
    return names;
  }
}
