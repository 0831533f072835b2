import { Histogram } from "./histogram.js";
import type { ValueSpread } from "./types.js";

/** The range, mean and histogram of numbers, in constant memory. */
export class NumberTally {
  finite = 0;
  nan = 0;
  inf = 0;
  #sum = 0;
  #min = Infinity;
  #max = -Infinity;
  /** The least and the greatest of the integers that a `number` would round. */
  #minWide: bigint | undefined;
  #maxWide: bigint | undefined;
  readonly #histogram = new Histogram();

  add(value: number): void {
    if (!(value >= this.#min && value <= this.#max) && !this.#widenTo(value)) return;
    this.finite++;
    this.#sum += value;
    this.#histogram.add(value);
  }

  /** Adds an integer that is not a safe one. */
  addWide(value: bigint): void {
    if (this.#minWide === undefined || value < this.#minWide) this.#minWide = value;
    if (this.#maxWide === undefined || value > this.#maxWide) this.#maxWide = value;
    this.add(Number(value));
  }

  /** Returns false for a value that is not finite, which is only counted. */
  #widenTo(value: number): boolean {
    if (!Number.isFinite(value)) {
      if (Number.isNaN(value)) this.nan++;
      else this.inf++;
      return false;
    }
    this.#min = Math.min(this.#min, value);
    this.#max = Math.max(this.#max, value);
    this.#histogram.cover(this.#min, this.#max);
    return true;
  }

  spread(areIntegers: boolean): ValueSpread<number> {
    if (this.finite === 0) return { min: undefined, max: undefined, mean: undefined, histogram: undefined };
    if (areIntegers) this.#histogram.cover(this.#min, this.#max, 1);
    const histogram = this.#min < this.#max ? this.#histogram.result() : undefined;
    // Rounding in the sum must not carry the mean out of the range.
    const mean = Math.min(Math.max(this.#sum / this.finite, this.#min), this.#max);
    return { min: this.#min, max: this.#max, mean, histogram };
  }

  /** Like `spread`, but an end of the range is a `bigint` if all the values are integers, or if it is a wide one. */
  exactSpread(areIntegers: boolean): ValueSpread<bigint | number> {
    const spread = this.spread(areIntegers);
    const exact = (value: number | undefined, wide: bigint | undefined): bigint | number | undefined => {
      if (wide !== undefined && Number(wide) === value) return wide;
      return areIntegers && value !== undefined ? BigInt(value) : value;
    };
    return { ...spread, min: exact(spread.min, this.#minWide), max: exact(spread.max, this.#maxWide) };
  }
}
