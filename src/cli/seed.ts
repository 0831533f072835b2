import { createRandom, MAX_SEED, type Random } from "../io/random.js";
import { UsageError } from "./report.js";

/** The random numbers for `--seed`. With none, a seed is drawn. */
export function randomFor(seed: number | undefined): Random {
  if (seed !== undefined && seed > MAX_SEED) throw new UsageError(`--seed is ${seed}, and may be at most ${MAX_SEED}`);
  return createRandom(seed);
}
