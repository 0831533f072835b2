// Columns, statistics and rows, beside what TensorFlow and NumPy make of the same shards.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openShards } from "tfproto/node";
import { formatRow, readColumns, summarizeExamples, toExample } from "tfproto/tfrecord";
import { afterAll, expect, test } from "vitest";
import { collect, root } from "../support/helpers.js";
import { run, tensorflowEnv, tensorflowPython } from "../support/tools.js";

const folder = mkdtempSync(join(tmpdir(), "tfproto-"));
afterAll(() => rmSync(folder, { recursive: true }));
const script = join(root, "tests/interop/examples_with_tensorflow.py");
const expected = JSON.parse(run(tensorflowPython(), [script, folder], { env: tensorflowEnv }));

test.each(["int64", "int32"])("batches are parse_example's, with tokens as %s", async (kind) => {
  const spec = {
    hash: { kind: "int64" },
    tokens: { kind, length: "variable" },
    label: { kind: "string" },
    embedding: { kind: "float", length: 70 },
    price: { kind: "float", default: -1 },
  };
  const texts = (values) => Array.from(values instanceof Float32Array ? new Int32Array(values.buffer) : values, String);
  const batches = (await collect(readColumns(await openShards(folder), spec))).map(({ columns }) => {
    const flat = { ...columns, tokens: columns.tokens.values, offsets: columns.tokens.offsets };
    return Object.fromEntries(Object.entries(flat).map(([name, values]) => [name, texts(values)]));
  });
  expect(batches).toEqual(expected.batches);
});

test("statistics are NumPy's", async () => {
  const { records, features } = await summarizeExamples(await openShards(folder));
  expect([records, features.map(({ name }) => name)]).toEqual([2100, Object.keys(expected.statistics).sort()]);
  for (const feature of features) {
    const figures = expected.statistics[feature.name];
    if (feature.kind === "bytes") {
      expect(Object.fromEntries(feature.commonest.map(({ value, count }) => [value, count]))).toEqual(figures);
      continue;
    }
    const { min, max, mean, finite, ...counts } = figures;
    const exact = feature.kind === "int64" ? BigInt : Number;
    expect(feature).toMatchObject({ ...counts, min: exact(min), max: exact(max) });
    expect(Number(feature.mean) / mean).toBeCloseTo(1, 10);
    const { start, width, counts: bins } = feature.histogram;
    const below = (bin) => finite.filter((value) => value < start + bin * width).length;
    expect([below(0), below(bins.length)]).toEqual([0, finite.length]);
    expect(bins).toEqual(bins.map((_, bin) => below(bin + 1) - below(bin)));
  }
});

test("a row's floats have NumPy's shortest digits", () => {
  const x = new Float32Array(Int32Array.from(expected.floats, ([bits]) => bits).buffer);
  const written = JSON.parse(formatRow(toExample({ x }))).x;
  expect(expected.floats.filter(([, text], i) => Number(text) !== written[i]).slice(0, 10)).toEqual([]);
});
