import { Histogram } from "./histogram.js";
import type { ValueSpread } from "./types.js";

/** The bits of a double's significand, after its leading one. */
const FRACTION_BITS = 52;

/** The range, mean and histogram of numbers, in constant memory. */
export class NumberTally {
  finite = 0;
  nan = 0;
  inf = 0;
  #floatSum = 0;
  /** The integers' exact sum is these two together. The first stays a safe integer. */
  #smallSum = 0;
  #wideSum = 0n;
  #min: number | bigint = Infinity;
  #max: number | bigint = -Infinity;
  readonly #histogram = new Histogram();

  addFloat(value: number): void {
    if (Number.isNaN(value)) this.nan++;
    else if (!Number.isFinite(value)) this.inf++;
    else {
      this.#floatSum += value;
      this.#count(value);
    }
  }

  /** Only an integer that is not a safe one may be a `bigint`. */
  addInteger(value: number | bigint): void {
    if (typeof value === "bigint") this.#addWide(value);
    else this.#addSafe(value);
  }

  #addSafe(value: number): void {
    if (Number.isSafeInteger(this.#smallSum + value)) this.#smallSum += value;
    else this.#wideSum += BigInt(value);
    this.#count(value);
  }

  #count(value: number): void {
    if (value < this.#min || value > this.#max) this.#widenTo(value, value);
    this.finite++;
    this.#histogram.add(value);
  }

  /** Bins are never narrower than the step between doubles. So each edge is exact, and rounding down crosses none. */
  #addWide(value: bigint): void {
    const lostBits = Math.floor(Math.log2(Math.abs(Number(value)))) - FRACTION_BITS;
    const roundedDown = Number(value >> BigInt(lostBits)) * 2 ** lostBits;
    this.#widenTo(value, roundedDown, 2 ** lostBits);
    this.#wideSum += value;
    this.finite++;
    this.#histogram.add(roundedDown);
  }

  #widenTo(value: number | bigint, binned: number, leastWidth?: number): void {
    if (value < this.#min) this.#min = value;
    if (value > this.#max) this.#max = value;
    this.#histogram.cover(binned, leastWidth);
  }

  #mean(areIntegers: boolean): number | bigint {
    const integerSum = this.#wideSum + BigInt(this.#smallSum);
    const mean = (Number(integerSum) + this.#floatSum) / this.finite;
    if (areIntegers && Math.abs(mean) > Number.MAX_SAFE_INTEGER) {
      const count = BigInt(this.finite);
      return (2n * integerSum + (mean < 0 ? -count : count)) / (2n * count);
    }
    // Rounding must not carry the mean out of the range.
    if (mean < this.#min) return this.#min;
    if (mean > this.#max) return this.#max;
    return mean;
  }

  /** An end of the range is a `bigint` only if a `number` would round it, and so is the mean. */
  spread(areIntegers: boolean): ValueSpread<bigint | number> {
    if (this.finite === 0) return { min: undefined, max: undefined, mean: undefined, histogram: undefined };
    const histogram = this.#min < this.#max ? this.#histogram.result(areIntegers ? 1 : 0) : undefined;
    return { min: this.#min, max: this.#max, mean: this.#mean(areIntegers), histogram };
  }
}
