import type { ValueHistogram } from "./types.js";

const BINS = 16;
/** The step between the smallest 32-bit floats. */
const NARROWEST = 2 ** -149;

/**
 * Counts numbers in one pass, with no range known beforehand. Every edge is a multiple of the width, which is a power
 * of two. So widening only joins whole bins, the counts stay exact, and the order of the values does not matter.
 */
export class Histogram {
  #width = NARROWEST;
  /** The first bin starts at this multiple of the width. */
  #first = 0;
  #counts: number[] = new Array(BINS).fill(0);
  #min = Infinity;
  #max = -Infinity;

  /** The value must lie in the range of those given to `cover`. */
  add(value: number): void {
    this.#counts[Math.floor(value / this.#width) - this.#first]++;
  }

  /** Moves and widens the bins as far as this value needs. */
  cover(value: number, leastWidth = NARROWEST): void {
    this.#min = Math.min(this.#min, value);
    this.#max = Math.max(this.#max, value);
    this.#rebin(this.#min, this.#max, leastWidth);
  }

  #rebin(min: number, max: number, leastWidth: number): void {
    let width = Math.max(this.#width, leastWidth);
    while (Math.floor(max / width) - Math.floor(min / width) >= BINS) width *= 2;
    const first = Math.floor(min / width);
    if (width === this.#width && first === this.#first) return;
    const counts = new Array(BINS).fill(0);
    for (const [bin, count] of this.#counts.entries()) {
      if (count > 0) counts[Math.floor(((this.#first + bin) * this.#width) / width) - first] += count;
    }
    this.#width = width;
    this.#first = first;
    this.#counts = counts;
  }

  result(leastWidth: number): ValueHistogram {
    this.#rebin(this.#min, this.#max, leastWidth);
    const counts = this.#counts.slice(0, this.#counts.findLastIndex((count) => count > 0) + 1);
    return { start: this.#first * this.#width, width: this.#width, counts };
  }
}
