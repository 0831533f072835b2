import fc from "fast-check";
import { Event, SequenceExample } from "tfproto/mini/tensorflow";
import { summarizeExamples } from "tfproto/tfrecord";
import { describe, expect, test } from "vitest";
import { sequenceLayouts } from "../support/example-layouts.js";
import { fixture, fixtureJson, fromHex, listening, noise } from "../support/helpers.js";
import { exampleFile, recordFile } from "../support/records.js";

const featuresOf = async (source, options = {}) =>
  Object.fromEntries((await summarizeExamples(source, options)).features.map((feature) => [feature.name, feature]));
const range = (length, make) => Array.from({ length }, (_, i) => make(i));

describe("the figures are those of the values that TensorFlow reads", () => {
  test("over all the shards together", async () => {
    const { records } = fixtureJson("tfrecord/examples.tfrecord.expected.json");
    const floats = records.flatMap(({ features }) => features.embedding.values);
    const shards = range(3, (n) => ({
      name: `${n}`,
      source: fixture(`tfrecord/shards/data-0000${n}-of-00003.tfrecord`),
    }));
    expect(await summarizeExamples(shards)).toMatchObject({
      records: 20,
      leftOut: 0,
      features: [
        {
          name: "embedding",
          kind: "float",
          rows: 20,
          minLength: 4,
          maxLength: 4,
          values: 80,
          min: Math.min(...floats),
          max: Math.max(...floats),
          mean: expect.closeTo(floats.reduce((sum, value) => sum + value) / 80, 12),
        },
        { name: "id", min: 0n, max: 19n, mean: 9.5, histogram: { start: 0, width: 2, counts: Array(10).fill(2) } },
        {
          name: "label",
          kind: "bytes",
          min: undefined,
          sizes: { min: 3, max: 3 },
          commonest: [
            { value: "cat", count: 13 },
            { value: "dog", count: 7 },
          ],
        },
      ],
    });
  });

  test("a zero counts as 0, whatever its sign", async () => {
    const { x } = await featuresOf(await exampleFile([{ x: -0 }, { x: 0 }]));
    expect(x).toMatchObject({ min: 0, max: 0, commonest: [{ value: 0, count: 2 }] });
  });

  test("at the edges of each kind", async () => {
    expect(await featuresOf(fixture("tfrecord/edge_values.tfrecord"))).toMatchObject({
      big: { min: -(2n ** 63n), max: 2n ** 63n - 1n, values: 7 },
      special: { min: 0, max: 3.4028234663852886e38, nan: 1, inf: 2 },
      raw: { sizes: { min: 0, max: 256 }, commonest: undefined },
      no_floats: { kind: "float", rows: 1, maxLength: 0, min: undefined, mean: undefined, histogram: undefined },
      no_kind: { kind: undefined, rows: 1 },
    });
  });

  test("for SequenceExamples", async () => {
    const { records } = fixtureJson("tfrecord/sequences.tfrecord.expected.json");
    const steps = records.map(({ featureLists }) => featureLists.tokens);
    const tokens = steps.flat().flatMap(({ values }) => values.map(Number));
    expect(await featuresOf(fixture("tfrecord/sequences.tfrecord.gz"))).toMatchObject({
      id: { isSequence: false, minSteps: undefined, min: 2n ** 60n, max: 2n ** 60n + 4n },
      tokens: {
        isSequence: true,
        rows: 5,
        minSteps: Math.min(...steps.map(({ length }) => length)),
        maxSteps: Math.max(...steps.map(({ length }) => length)),
        values: tokens.length,
        max: BigInt(Math.max(...tokens)),
      },
    });
  });
});

test("a feature that changes kind says where", async () => {
  const files = [
    { name: "a", source: await exampleFile([{ x: 1n }, { x: 2n }]) },
    { name: "b", source: await exampleFile([{}, { x: 4.5 }, { x: fromHex("ff") }]) },
  ];
  expect((await featuresOf(files)).x).toMatchObject({
    kind: "mixed",
    rows: 4,
    min: 1,
    max: 4.5,
    mean: 2.5,
    commonest: [{ value: 1 }, { value: 2 }, { value: 4.5 }, { value: fromHex("ff") }],
    kinds: [
      { kind: "int64", rows: 2, firstFile: "a", firstIndex: 0 },
      { kind: "float", rows: 1, firstFile: "b", firstIndex: 1 },
      { kind: "bytes", rows: 1, firstFile: "b", firstIndex: 2 },
    ],
  });
});

test("a histogram's counts are exact, in whatever order the values come", async () => {
  const floats = fc.oneof(fc.float({ noNaN: true, noDefaultInfinity: true }), fc.integer({ min: -40, max: 40 }));
  const property = fc.asyncProperty(
    fc.uniqueArray(floats, { minLength: 2, comparator: "IsStrictlyEqual" }),
    async (x) => {
      const { histogram } = (await featuresOf(await exampleFile([{ x }]))).x;
      const { start, width, counts } = histogram;
      const inBin = (bin) =>
        x.filter((value) => value >= start + bin * width && value < start + (bin + 1) * width).length;
      expect(counts).toEqual(range(counts.length, inBin));
      expect(counts.reduce((sum, count) => sum + count)).toBe(x.length);
      expect(counts.length).toBeGreaterThanOrEqual(9);
      expect(counts.length).toBeLessThanOrEqual(16);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test("any layout of a record counts as the decoder reads it", async () => {
  const property = fc.asyncProperty(sequenceLayouts, async (record) => {
    const plain = SequenceExample.toBinary(SequenceExample.fromBinary(record));
    // The first field keeps a record of only unknown fields from being taken for another message.
    const summarize = async (bytes) =>
      summarizeExamples(await recordFile([Uint8Array.of(...fromHex("0a050a030a017a"), ...bytes)]));
    expect(await summarize(record)).toEqual(await summarize(plain));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

describe("limits", () => {
  test("values are counted while they are few and short", async () => {
    const row = { few: range(100, BigInt), many: range(101, BigInt), short: "a".repeat(128), long: "a".repeat(129) };
    const { few, many, short, long } = await featuresOf(await exampleFile([row]));
    expect([few, many, short, long].map(({ commonest }) => commonest?.length)).toEqual([100, undefined, 1, undefined]);
  });

  test("features past the limit are left out with a warning, and the others go on", async () => {
    const options = listening();
    const wide = Object.fromEntries(range(10_002, (i) => [`f${i}`, 1n]));
    const file = await exampleFile([{ ["n".repeat(1001)]: 1n }, wide, { f0: 3n }]);
    const { features, leftOut } = await summarizeExamples(file, options);
    expect([features.length, leftOut, features[0].mean]).toEqual([10_000, 3, 2]);
    expect(features.filter(({ commonest }) => commonest)).toHaveLength(1000);
    expect(options.warnings).toMatchObject([{ code: "left-out", message: expect.stringContaining("3 times") }]);
    await expect(summarizeExamples(file)).rejects.toMatchObject({ code: "left-out" });
  });
});

test.each([
  ["an Event", Event.toBinary(Event.create({ wallTime: 1, step: 2n }))],
  ["text", new TextEncoder().encode("hello")],
  ["a cut Example", fromHex("0a0b0a090a0178120412020a")],
])("%s is refused, with its place", async (_, record) => {
  const file = { name: "data", source: await exampleFile([{ x: 1n }, {}, new Uint8Array(), record]) };
  await expect(summarizeExamples(file)).rejects.toThrow(/^data: a record is not an Example .*\(record 3\)/);
});

test("progress is reported, and a signal stops it", async () => {
  const stop = new AbortController();
  const seen = [];
  const onProgress = ({ file, records }) => seen.push([file, records]) === 2 && stop.abort();
  const source = await exampleFile(Array(4).fill({ image: noise(1 << 20) }));
  await expect(summarizeExamples({ name: "a", source }, { signal: stop.signal, onProgress })).rejects.toMatchObject({
    name: "AbortError",
  });
  expect(seen).toEqual([
    ["a", 1],
    ["a", 2],
  ]);
});

describe("integers that a number would round", () => {
  const NOW = 1700000000123456789n;
  const statisticsOf = async (values) => (await featuresOf(await exampleFile(values.map((time) => ({ time }))))).time;

  test("have a mean that is exact to the unit", async () => {
    expect(await statisticsOf([NOW, NOW + 10n, NOW + 21n])).toMatchObject({ min: NOW, mean: NOW + 10n });
    expect(await statisticsOf([-NOW, -NOW - 1n, -NOW - 1n])).toMatchObject({ mean: -NOW - 1n });
    expect(await statisticsOf([NOW, 3n - NOW])).toMatchObject({ mean: 1.5 });
  });

  test("are each counted between their bin's edges", async () => {
    const base = fc.constantFrom(NOW, -NOW, 2n ** 53n, -(2n ** 53n), 2n ** 62n, 2n ** 63n - 5001n, 5000n - 2n ** 63n);
    const offsets = fc.array(fc.oneof(fc.bigInt(-9n, 9n), fc.bigInt(-5000n, 5000n)), { minLength: 1 });
    const isCounted = async (from, steps) => {
      const values = [from + 10n, ...steps.map((step) => from + step)];
      const { min, max, mean, histogram } = await statisticsOf(values);
      expect(min <= mean && mean <= max).toBe(true);
      if (min === max) return;
      const edge = (bin) => BigInt(histogram.start + bin * histogram.width);
      const counts = histogram.counts.map((_, bin) => values.filter((v) => v >= edge(bin) && v < edge(bin + 1)).length);
      expect(histogram.counts).toEqual(counts);
      expect(counts.reduce((sum, count) => sum + count)).toBe(values.length);
    };
    await fc.assert(fc.asyncProperty(base, offsets, isCounted), { seed: 1, numRuns: 200 });
  });
});
