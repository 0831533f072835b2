import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";
import { describe } from "../wire/errors.js";

/** The generator takes 32 bits, so a larger seed would silently repeat a smaller one. */
export const MAX_SEED = 0xffff_ffff;

/** Random numbers that depend only on their seed, on every platform. */
export interface Random {
  /** The seed that was given, or else the one that was drawn. */
  readonly seed: number;
  /** A whole number from 0 up to `count`, each as likely as the others. */
  below(count: number): number;
  /** A number from 0 up to 1. */
  fraction(): number;
}

export function createRandom(seed = Math.floor(Math.random() * MAX_SEED)): Random {
  if (!Number.isInteger(seed) || seed < 0 || seed > MAX_SEED) {
    throw new RangeError(`the seed must be a whole number from 0 to ${MAX_SEED}, got ${describe(seed)}`);
  }
  // The library's other generators start alike for seeds that are close together.
  const generator = mersenne(seed);
  return { seed, below: (count) => uniformInt(generator, 0, count - 1), fraction: () => uniformFloat64(generator) };
}
