import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { shufflePayloads } from "../../src/dataset/shuffle.js";
import { splitAtRandom } from "../../src/dataset/split.js";
import { createRandom } from "../../src/io/random.js";
import { collect, noise, sha256 } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

const numbered = (count) => Array.from({ length: count }, (_, n) => Uint8Array.of(n));

/** Pearson's statistic for outcomes that should each be one of `kinds`, all equally likely. */
function chiSquare(outcomes, kinds) {
  const counts = new Map();
  for (const outcome of outcomes) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  expect(counts.size).toBe(kinds);
  const expected = outcomes.length / kinds;
  return [...counts.values()].reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

afterEach(() => vi.unstubAllEnvs());

describe("shuffle", () => {
  // A payload counts for 32 bytes at least, so 96 bytes make runs of 3 and 1.
  test.each([
    ["in memory", 128],
    ["through unequal runs", 96],
  ])("all 24 orders of four payloads are equally likely %s", async (_, memoryBytes) => {
    const random = createRandom(1);
    const orders = [];
    for (let i = 0; i < 480; i++)
      orders.push(`${await collect(shufflePayloads(numbered(4), { random, memoryBytes }))}`);
    // The 99.9th percentile for 23 degrees of freedom.
    expect(chiSquare(orders, 24)).toBeLessThan(49.7);
  });

  test("over many runs, where a payload starts says nothing of where it ends", async () => {
    const payloads = Array.from({ length: 5000 }, (_, n) => Uint8Array.of(n / 1000));
    const shuffled = await collect(shufflePayloads(payloads, { random: createRandom(2), memoryBytes: 32 * 37 }));
    const moves = shuffled.map(([from], to) => `${from} ${Math.floor(to / 1000)}`);
    // The 99.9th percentile for 16 degrees of freedom.
    expect(chiSquare(moves, 25)).toBeLessThan(39.3);
  });

  test("payloads of any size all come back, in an order that the seed fixes", async () => {
    const payloads = [0, 0, 1, 4091, 4096, 2 ** 20 - 4, 2 ** 20 - 3, 2 ** 20 + 1, 9, 0].map((size) => noise(size));
    const shuffle = async (seed) =>
      (await collect(shufflePayloads(payloads, { random: createRandom(seed), memoryBytes: 5000 }))).map(sha256);
    const order = await shuffle(1);
    expect(order.toSorted()).toEqual(payloads.map(sha256).sort());
    expect(await shuffle(1)).toEqual(order);
    expect(await shuffle(2)).not.toEqual(order);
    expect(await collect(shufflePayloads([], { random: createRandom(1) }))).toEqual([]);
  });

  test("the temporary file has no name to leave behind, and a bad folder for it is named", async () => {
    const dir = tempDir();
    const start = () => shufflePayloads(numbered(9), { random: createRandom(1), memoryBytes: 64 });
    vi.stubEnv("TMPDIR", dir);
    const shuffled = start();
    await shuffled.next();
    expect(readdirSync(dir)).toEqual([]);
    await shuffled.return();
    vi.stubEnv("TMPDIR", join(dir, "missing"));
    await expect(start().next()).rejects.toThrow(/missing: no such file or directory; set TMPDIR/);
  });
});

describe("split", () => {
  async function partsOf(payloads, shares, random) {
    const parts = [];
    await splitAtRandom(payloads, shares, random, (part) => void parts.push(part));
    return parts;
  }
  const countsOf = (parts, kinds) => Array.from({ length: kinds }, (_, n) => parts.filter((part) => part === n).length);

  test("all 10 ways to take two records of five are equally likely", async () => {
    const random = createRandom(3);
    const splits = [];
    for (let i = 0; i < 200; i++) splits.push(`${await partsOf(numbered(5), [0.6, 0.4], random)}`);
    // The 99.9th percentile for 9 degrees of freedom.
    expect(chiSquare(splits, 10)).toBeLessThan(27.9);
  });

  test("the shares are met to the record, also over several memoryfuls", async () => {
    const shares = [0.7, 0.2, 0.1];
    expect(countsOf(await partsOf(numbered(200), shares, createRandom(4)), 3)).toEqual([140, 40, 20]);
    const large = Array(50).fill(new Uint8Array(2e6));
    expect(countsOf(await partsOf(large, shares, createRandom(4)), 3)).toEqual([35, 10, 5]);
  });
});
