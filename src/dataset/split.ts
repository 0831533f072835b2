// Chooses a part for each record of a data set. `shares` are the parts' sizes, as fractions that add up to 1.
import { createHash } from "node:crypto";
import { Feature } from "../gen/tensorflow/core/example/feature_mini.js";
import type { Random } from "../io/random.js";
import { PayloadStore } from "./payload-store.js";
import { Urn } from "./urn.js";

/** The choices that a seed gives depend on this. */
const ROUND_BYTES = 1 << 25;

/** Takes a record for a part. It must not keep `payload`, and returns a promise only for back-pressure. */
export type Deliver = (part: number, payload: Uint8Array) => Promise<void> | undefined;

/** The index of the weight that lies `fraction` of the way through all of them. */
function weightAt(weights: readonly number[], fraction: number): number {
  let rest = fraction * weights.reduce((sum, weight) => sum + weight);
  for (const [index, weight] of weights.entries()) {
    rest -= weight;
    if (rest < 0) return index;
  }
  return weights.findLastIndex((weight) => weight > 0);
}

/**
 * Divides `count` more records among the parts, and updates what each part is `owed`. A part that is owed a whole
 * record is served first, and lots are drawn for the fractions.
 */
function apportion(count: number, shares: readonly number[], owed: number[], random: Random): number[] {
  const counts = shares.map(() => 0);
  let left = count;
  const give = (part: number, records: number): void => {
    counts[part] += records;
    owed[part] -= records;
    left -= records;
  };
  for (const [part, share] of shares.entries()) {
    owed[part] += count * share;
    if (owed[part] >= 1) give(part, Math.min(Math.floor(owed[part]), left));
  }
  while (left > 0) {
    const chances = owed.map((records) => Math.max(records, 0));
    give(weightAt(chances, random.fraction()), 1);
  }
  return counts;
}

/**
 * Delivers each record to a random part, in the order of the input. A coin for each record would miss the shares by
 * chance, so each memoryful is counted first, and then dealt in those shares to the nearest records.
 */
export async function splitAtRandom(
  payloads: AsyncIterable<Uint8Array>,
  shares: readonly number[],
  random: Random,
  deliver: Deliver,
): Promise<void> {
  const store = new PayloadStore(ROUND_BYTES);
  const owed = shares.map(() => 0);
  const deal = async (): Promise<void> => {
    const urn = new Urn(apportion(store.count, shares, owed, random), random);
    for (let index = 0; index < store.count; index++) {
      const backPressure = deliver(urn.draw(), store.at(index));
      if (backPressure) await backPressure;
    }
    store.clear();
  };
  for await (const payload of payloads) {
    if (!store.hasRoomFor(payload)) await deal();
    store.add(payload);
  }
  await deal();
}

/** The part of every record whose feature has this value. It depends on nothing else, so it holds as the data grows. */
export function partOfValue(value: Feature, shares: readonly number[], seed: number): number {
  const digest = createHash("sha256").update(`${seed}:`).update(Feature.toBinary(value)).digest();
  return weightAt(shares, digest.readUIntBE(0, 6) / 2 ** 48);
}
