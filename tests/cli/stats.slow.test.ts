import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { varint } from "../support/example-layouts.js";
import { concat, fixture, fromHex, utf8 } from "../support/helpers.js";
import { exampleFile } from "../support/records.js";
import { tempDir } from "../support/temp-dir.js";

const range = (length, make) => Array.from({ length }, (_, i) => make(i));

test("a folder, a glob, a shard set and a pipe give the same figures", () => {
  const [counts, ...features] = tfproto("stats --json", { input: fixture("tfrecord/examples.tfrecord.gz") }).json();
  expect(counts).toEqual({ records: 20, files: 1, leftOut: 0 });
  const figures = features.map(({ name, kind, rows, min, max, histogram }) => ({
    name,
    kind,
    rows,
    min,
    max,
    histogram,
  }));
  expect(figures[1]).toMatchObject({ name: "id", kind: "int64", rows: 20, min: "0", max: "19" });
  expect(figures[2]).toMatchObject({ name: "label", min: null, histogram: null });
  for (const input of ["tfrecord/shards", "tfrecord/shards/*.tfrecord", "tfrecord/shards/data@3"])
    expect(tfproto(["stats", input, "--json"]).json(), input).toMatchObject([{ records: 20, files: 3 }, ...figures]);
});

test("a feature that changes kind is pointed out, with the first record of each kind", async () => {
  const cwd = tempDir();
  writeFileSync(join(cwd, "a"), await exampleFile([{ x: 1n }, { x: 1n }]));
  writeFileSync(join(cwd, "b"), await exampleFile([{}, { x: 2.5 }]));
  expect(tfproto("stats a b", { cwd })).toMatchObject({
    status: 0,
    out: expect.stringMatching(/^x +int64 or float +3 +1 +1.0 +2.5 +1.5 /m),
    err: 'tfproto: warning: feature "x" changes kind: it is int64 in 2 rows (first in a, record 0), and float in 1 row (first in b, record 1)\n',
  });
});

test("an integer among floats keeps every digit", async () => {
  const input = await exampleFile([{ x: 0.5 }, { x: -16777217n }, { x: 9007199254740993n }]);
  expect(tfproto("stats", { input }).lines[2]).toMatch(/ -16777217 +9007199254740993 .* 0.5 ×1, -16777217 ×1, /);
});

test("text from a file cannot drive the terminal, and is cut visibly", async () => {
  const input = await exampleFile([{ "a\x1b[2J": ["\u202eb\n", fromHex("ff00"), "c".repeat(99)] }]);
  const { lines } = tfproto("stats", { input });
  expect(lines[2]).toMatch(/^a\\u001b\[2J .* "\\u202eb\\n" ×1, {"b64":"\/wA="} ×1, "c{23}… ×1$/);
  expect(tfproto("stats --json", { input }).json()[1].commonest[1]).toEqual({ value: { b64: "/wA=" }, count: 1 });
});

test.each([
  ["tfrecord/damaged/bad_data_crc.tfrecord", /bad_data_crc.tfrecord: .*checksum is wrong.*\(record 1\)/],
  ["tfrecord/empty_record.tfrecord", /is not an Example or a SequenceExample/],
  ["missing.tfrecord", /missing.tfrecord/],
])("%s gives an error, and no figures of a part", (file, message) => {
  expect(tfproto(["stats", "tfrecord/examples.tfrecord", file])).toMatchObject({
    status: 1,
    out: "",
    err: expect.stringMatching(message),
  });
});

describe("a small heap is enough", () => {
  const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=100" };
  const stats = (file) => tfproto("stats --json", { input: gzipSync(file, { level: 1 }), env }).json();

  test("for values that are all different", async () => {
    const rows = range(300_000, (i) => ({ id: BigInt(i) << 40n, name: `user ${i}`, score: i / 7 }));
    expect(stats(await exampleFile(rows))).toMatchObject([{ records: 300_000 }, ...Array(3).fill({ commonest: null })]);
  });

  test("for a new feature in each record", async () => {
    const [counts, ...features] = stats(await exampleFile(range(300_000, (i) => ({ [`word ${i}`]: 1 }))));
    expect([counts.leftOut, features.length]).toEqual([290_000, 10_000]);
  });

  test("for as many counted values as the limits allow", async () => {
    const rowOf = (i) => Object.fromEntries(range(1000, (name) => [name, `${i}`.padEnd(128, "x")]));
    const [, ...features] = stats(await exampleFile(range(100, rowOf)));
    expect(features.map(({ commonest }) => commonest.length)).toEqual(Array(1000).fill(100));
  });

  test("for one list of 30 million integers", async () => {
    const wrap = (number, bytes) => concat(Uint8Array.of((number << 3) | 2, ...varint(bytes.length)), bytes);
    const value = wrap(2, wrap(3, wrap(1, Buffer.alloc(3e7, 5))));
    const record = wrap(1, wrap(1, concat(wrap(1, utf8("x")), value)));
    expect(stats(await exampleFile([record]))[1]).toMatchObject({ values: 3e7, mean: 5 });
  });
});
