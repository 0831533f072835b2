import type { Reader } from "../../wire/reader.js";
import { BYTES_LIST_TAG, Entry, FLOAT_LIST_TAG } from "../example-bytes.js";
import { type ValueVisitor, visitFeature, visitSteps } from "../feature-values.js";
import { NumberTally } from "./number-tally.js";
import type { FeatureKindUse, FeatureStatistics, ValueSpread } from "./types.js";
import { ValueCounts } from "./value-counts.js";

/** The record being read. */
export interface RecordPlace {
  file: string | undefined;
  index: number;
}

/** The least and the greatest of some counts. */
class Extent {
  min: number | undefined;
  max: number | undefined;

  add(count: number): void {
    this.min = Math.min(this.min ?? count, count);
    this.max = Math.max(this.max ?? count, count);
  }
}

/** Gathers the statistics of one feature, or of one feature list. */
export class FeatureTally implements ValueVisitor {
  /** Where it lies in the record being read, if `isPresent`. */
  readonly entry: Entry = new Entry();
  isPresent = false;
  #rows = 0;
  #values = 0;
  readonly #kinds: { use: FeatureKindUse; lastRow: number }[] = [];
  readonly #lengths = new Extent();
  readonly #steps = new Extent();
  readonly #numbers = new NumberTally();
  readonly #sizes = new NumberTally();
  #counts: ValueCounts | undefined;

  constructor(
    readonly name: string,
    readonly isSequence: boolean,
    countsValues: boolean,
  ) {
    this.#counts = countsValues ? new ValueCounts() : undefined;
  }

  addRow(record: Reader, place: RecordPlace): void {
    this.isPresent = false;
    this.#rows++;
    const r = this.entry.openValue(record);
    if (this.isSequence) this.#steps.add(visitSteps(r, (step) => this.#addFeature(step, place)));
    else this.#addFeature(r, place);
  }

  #addFeature(r: Reader, place: RecordPlace): void {
    const before = this.#values;
    const tag = visitFeature(r, this);
    this.#lengths.add(this.#values - before);
    if (tag === undefined) return;
    this.#addKind(tag === BYTES_LIST_TAG ? "bytes" : tag === FLOAT_LIST_TAG ? "float" : "int64", place);
  }

  #addKind(kind: FeatureKindUse["kind"], { file, index }: RecordPlace): void {
    const known = this.#kinds.find(({ use }) => use.kind === kind);
    if (!known) this.#kinds.push({ use: { kind, rows: 1, firstFile: file, firstIndex: index }, lastRow: this.#rows });
    else if (known.lastRow < this.#rows) {
      known.lastRow = this.#rows;
      known.use.rows++;
    }
  }

  addFloat(value: number): void {
    this.#values++;
    this.#numbers.addFloat(value);
    if (this.#counts?.addNumber(value) === false) this.#counts = undefined;
  }

  addInteger(value: number | bigint): void {
    this.#values++;
    this.#numbers.addInteger(value);
    if (this.#counts?.addNumber(value) === false) this.#counts = undefined;
  }

  addBytes(r: Reader, start: number): void {
    this.#values++;
    this.#sizes.addInteger(r.pos - start);
    if (this.#counts?.addBytes(r, start, r.pos) === false) this.#counts = undefined;
  }

  result(): FeatureStatistics {
    const kinds = this.#kinds.map(({ use }) => use);
    const areIntegers = !kinds.some(({ kind }) => kind === "float");
    const { min, max, mean, histogram } = this.#numbers.spread(areIntegers);
    const typed = (end: typeof min): typeof min => (areIntegers && end !== undefined ? BigInt(end) : end);
    return {
      name: this.name,
      kind: kinds.length > 1 ? "mixed" : kinds[0]?.kind,
      isSequence: this.isSequence,
      rows: this.#rows,
      minLength: this.#lengths.min ?? 0,
      maxLength: this.#lengths.max ?? 0,
      minSteps: this.#steps.min,
      maxSteps: this.#steps.max,
      values: this.#values,
      min: typed(min),
      max: typed(max),
      mean,
      nan: this.#numbers.nan,
      inf: this.#numbers.inf,
      histogram,
      sizes: this.#sizes.finite > 0 ? (this.#sizes.spread(true) as ValueSpread<number>) : undefined,
      commonest: this.#counts?.commonest(areIntegers),
      kinds,
    };
  }
}
