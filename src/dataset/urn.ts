import type { Random } from "../io/random.js";

/**
 * Balls of several colours, drawn at random and not put back, so that every order of the colours is as likely as
 * any other. A draw takes time in the logarithm of the number of colours.
 */
export class Urn {
  /** A binary tree of counts. Node `n` sums nodes `2n` and `2n + 1`, and the second half holds the colours. */
  readonly #sums: Float64Array;
  readonly #random: Random;

  constructor(counts: readonly number[], random: Random) {
    const sums = new Float64Array(2 * counts.length);
    sums.set(counts, counts.length);
    for (let node = counts.length - 1; node > 0; node--) sums[node] = sums[2 * node] + sums[2 * node + 1];
    this.#sums = sums;
    this.#random = random;
  }

  get size(): number {
    return this.#sums[1];
  }

  /** Takes a ball out, and gives its colour: an index into `counts`. */
  draw(): number {
    const sums = this.#sums;
    const colours = sums.length / 2;
    let ball = this.#random.below(sums[1]);
    let node = 1;
    while (node < colours) {
      sums[node]--;
      node *= 2;
      if (ball >= sums[node]) ball -= sums[node++];
    }
    sums[node]--;
    return node - colours;
  }
}
