import { utf8Text } from "../../text/bytes.js";
import { compareText } from "../../text/compare.js";
import type { Window } from "../../wire/bytes.js";
import { fail, Reader } from "../../wire/reader.js";
import { ByteKeys } from "../byte-keys.js";
import { EntryCursor, FEATURE_LISTS_TAG, FEATURES_TAG, notAnExample, RECURSION_LIMIT } from "../example-bytes.js";
import { FeatureTally, type RecordPlace } from "./feature-tally.js";
import type { ExampleStatistics } from "./types.js";

// These bound the memory, even for data that puts an id in each feature's name.
export const MOST_FEATURES = 10_000;
export const LONGEST_NAME = 1000;
const MOST_FEATURES_WITH_COUNTS = 1000;

/** A record's features, or its feature lists. */
interface Section {
  readonly isSequence: boolean;
  readonly entries: EntryCursor;
  readonly byName: ByteKeys<FeatureTally>;
}

/** Gathers the statistics of records. An Example is read as a SequenceExample that has only a context. */
export class DataSetTally {
  records = 0;
  #leftOut = 0;
  readonly #features: FeatureTally[] = [];
  readonly #sections: Section[] = [
    { isSequence: false, entries: new EntryCursor(FEATURES_TAG), byName: new ByteKeys() },
    { isSequence: true, entries: new EntryCursor(FEATURE_LISTS_TAG), byName: new ByteKeys() },
  ];

  /** Adds the payload from `start` to `end`. A record of any other message is a `DecodeError`. */
  add(window: Window, start: number, end: number, place: RecordPlace): void {
    try {
      this.#addRecord(new Reader(window, start, end, RECURSION_LIMIT), place);
    } catch (error) {
      throw notAnExample(error);
    }
  }

  #addRecord(r: Reader, place: RecordPlace): void {
    const { pos: start, end } = r;
    // All are found before any is read, because only the last entry counts when a name repeats.
    const present: FeatureTally[] = [];
    let hasEntries = false;
    for (const section of this.#sections) {
      const { entries, byName } = section;
      entries.rewind(start, end);
      while (entries.next(r)) {
        hasEntries = true;
        const feature = byName.get(r.view, entries.keyStart, entries.keyEnd) ?? this.#addFeature(section, r);
        if (feature === undefined) continue;
        if (!feature.isPresent) present.push(feature);
        feature.isPresent = true;
        feature.entry.copyFrom(entries);
      }
    }
    // Almost any other message reads as an Example with only unknown fields. An empty one has just its empty maps.
    if (!hasEntries && r.bytes.subarray(start, end).some(isNoPartOfEmptyMap)) {
      fail(r, start, "it has no features, and fields of another message");
    }
    for (const feature of present) feature.addRow(r, place);
    this.records++;
  }

  #addFeature({ isSequence, entries: { keyStart, keyEnd }, byName }: Section, r: Reader): FeatureTally | undefined {
    if (this.#features.length === MOST_FEATURES || keyEnd - keyStart > LONGEST_NAME) {
      this.#leftOut++;
      return undefined;
    }
    const key = r.bytes.subarray(keyStart, keyEnd);
    const name = utf8Text(key) ?? fail(r, keyStart, "a feature's name has invalid UTF-8");
    const feature = new FeatureTally(name, isSequence, this.#features.length < MOST_FEATURES_WITH_COUNTS);
    this.#features.push(feature);
    byName.add(key, feature);
    return feature;
  }

  result(): ExampleStatistics {
    const features = this.#features
      .map((feature) => feature.result())
      .sort((a, b) => Number(a.isSequence) - Number(b.isSequence) || compareText(a.name, b.name));
    return { records: this.records, features, leftOut: this.#leftOut };
  }
}

function isNoPartOfEmptyMap(byte: number): boolean {
  return byte !== FEATURES_TAG && byte !== FEATURE_LISTS_TAG && byte !== 0;
}
