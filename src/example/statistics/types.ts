// What `summarizeExamples` reports.

/** Exact counts in bins of one width. Bin `i` runs from `start + i * width` up to, and not including, the next. */
export interface ValueHistogram {
  start: number;
  /** A power of two. For integers it is at least 1, and wide enough for a `number` to hold each edge exactly. */
  width: number;
  /** At most 16. */
  counts: number[];
}

/** The finite values of a feature, or the sizes of its bytes values. With none, all of this is undefined. */
export interface ValueSpread<Value> {
  min: Value | undefined;
  max: Value | undefined;
  /** Past 2⁵³, where a `number` could fall outside the range, the mean of integers is the nearest `bigint`. */
  mean: number | Value | undefined;
  /** Undefined also if the values are all the same. */
  histogram: ValueHistogram | undefined;
}

/** One of the kinds that a feature comes in. */
export interface FeatureKindUse {
  kind: "int64" | "float" | "bytes";
  /** How many records have the feature in this kind. */
  rows: number;
  /** The first of them: its file, if that has a name, and its place there, counted from 0. */
  firstFile: string | undefined;
  firstIndex: number;
}

/** A value of a feature, and how often it comes. Bytes that are UTF-8 are given as text. */
export interface ValueCount {
  value: bigint | number | string | Uint8Array;
  count: number;
}

/**
 * One feature over all the records. `min` and `max` are `bigint`s if all of its numbers are integers.
 * Among floats, only an integer that a `number` would round is one.
 */
export interface FeatureStatistics extends ValueSpread<bigint | number> {
  name: string;
  /** Whether it is one of a SequenceExample's feature lists. Its lengths are then those of a step. */
  isSequence: boolean;
  /** `mixed` if it changes kind, and undefined if no record gives it one. */
  kind: FeatureKindUse["kind"] | "mixed" | undefined;
  /** In the order in which they first come. */
  kinds: FeatureKindUse[];
  /** How many records have it. */
  rows: number;
  /** The fewest and the most values in a record. */
  minLength: number;
  maxLength: number;
  /** For a feature list, the fewest and the most steps in a record. */
  minSteps: number | undefined;
  maxSteps: number | undefined;
  /** How many values it has in all, and how many of them are NaN or infinite. */
  values: number;
  nan: number;
  inf: number;
  /** The sizes of its bytes values, if it has any. */
  sizes: ValueSpread<number> | undefined;
  /**
   * Every distinct value, the commonest first. Undefined if there are over 100, if one has over 128 bytes, or if
   * 1,000 other features came before this one.
   */
  commonest: ValueCount[] | undefined;
}

/** A data set of Examples or SequenceExamples. */
export interface ExampleStatistics {
  records: number;
  /** In the order of their names, with feature lists last. */
  features: FeatureStatistics[];
  /** How many times a feature was left out, because 10,000 others came before it or its name has over 1,000 bytes. */
  leftOut: number;
}
