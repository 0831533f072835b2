import fc from "fast-check";
import { Example, SequenceExample } from "tfproto/mini/tensorflow";
import {
  fromExample,
  fromSequenceExample,
  readColumns,
  readMessages,
  toExample,
  toSequenceExample,
} from "tfproto/tfrecord";
import { describe, expect, test } from "vitest";
import {
  asExpected,
  collect,
  collectUntilError,
  concat,
  fixture,
  fixtureJson,
  fromHex,
  utf8,
} from "../support/helpers.js";
import { recordFile } from "../support/records.js";

const mapValues = (object, convert) =>
  Object.entries(object)
    .map(([name, value]) => [name, convert(value)])
    .sort();
const kindOf = (row, spec) => toExample(row, spec).features.feature.x.kind.case;
const shard = (rows) =>
  recordFile(rows.map((row) => (row instanceof Uint8Array ? row : Example.toBinary(toExample(row)))));

describe("rows", () => {
  test.each(["examples", "edge_values", "awkward_keys"])("%s has TensorFlow's values, there and back", async (name) => {
    const { records } = fixtureJson(`tfrecord/${name}.tfrecord.expected.json`);
    const rows = (await collect(readMessages(Example, fixture(`tfrecord/${name}.tfrecord`)))).map((example) =>
      fromExample(example),
    );
    expect(rows.map((row) => mapValues(row, (values) => values.map(asExpected)))).toEqual(
      records.map(({ features }) => mapValues(features, ({ values }) => values)),
    );
    for (const row of rows) expect(Object.entries(fromExample(toExample(row)))).toEqual(Object.entries(row));
  });

  test("SequenceExamples have TensorFlow's values, there and back", async () => {
    const { records } = fixtureJson("tfrecord/sequences.tfrecord.expected.json");
    const spec = {
      context: { id: { kind: "int64" }, titre: { kind: "string" } },
      featureLists: { frames: { kind: "float", length: 2 }, tokens: { kind: "int64", length: "variable" } },
    };
    const messages = await collect(readMessages(SequenceExample, fixture("tfrecord/sequences.tfrecord")));
    expect(messages).toHaveLength(records.length);
    for (const [i, message] of messages.entries()) {
      const { featureLists } = fromSequenceExample(message);
      expect(mapValues(featureLists, (steps) => steps.map((step) => step.map(asExpected)))).toEqual(
        mapValues(records[i].featureLists, (steps) => steps.map(({ values }) => values)),
      );
      const row = fromSequenceExample(message, spec);
      expect(row.context).toEqual({ id: BigInt(records[i].context.id.values[0]), titre: "été" });
      expect(toSequenceExample(row, spec)).toEqual(message);
    }
  });

  test("the kind comes from the type, never from the value", () => {
    expect([1, [1, 2], new Float64Array(0)].map((x) => kindOf({ x }))).toEqual(Array(3).fill("floatList"));
    expect([1n, true, new Int32Array(2)].map((x) => kindOf({ x }))).toEqual(Array(3).fill("int64List"));
    expect(["a", utf8("ab"), ["a", utf8("b")]].map((x) => kindOf({ x }))).toEqual(Array(3).fill("bytesList"));
    expect([kindOf({ x: [] }), kindOf({ x: 3 }, { x: { kind: "int64" } })]).toEqual([undefined, "int64List"]);
  });

  test.each([
    [{ x: 2 ** 53 }, { x: { kind: "int64" } }, /"x": 9007199254740992 is not a safe integer/],
    [{ x: 1.5 }, { x: { kind: "int64" } }, /not a safe integer/],
    [{ x: 2n ** 63n }, undefined, /"x": expected an int64/],
    [{ x: 1e39 }, undefined, /32-bit float/],
    [{ x: "1" }, { x: { kind: "float" } }, /a 32-bit float, got the string/],
    [{ x: [1, 2n] }, undefined, /mixes float and int64/],
    [{ x: [[1]] }, undefined, /got Array/],
    [{ x: [1] }, { x: { kind: "float", length: 2 } }, /expected 2 values, got 1/],
    [{}, { x: { kind: "float" } }, /"x" is missing/],
    [{}, { x: { kind: "float32" } }, /kind must be/],
    [{}, { x: { kind: "float", shape: [2] } }, /no shape/],
  ])("a bad row or spec is refused: %#", (row, spec, message) => {
    expect(() => toExample(row, spec)).toThrow(message);
  });
});

describe("columns", () => {
  const spec = {
    id: { kind: "int64" },
    point: { kind: "float", length: 2, default: [0, -1] },
    tokens: { kind: "int64", length: "variable" },
    name: { kind: "string", default: "?" },
    blobs: { kind: "bytes", length: "variable" },
  };

  test("fixed lengths, defaults and row offsets, in any key order", async () => {
    const rows = [
      { id: -1n, point: [1, 2], tokens: [2n ** 62n, 5n], name: "é" },
      { blobs: ["a", ""], other: 1, id: 2n, point: [] },
      { tokens: 7n, id: 3n },
    ];
    expect(await collect(readColumns(await shard(rows), spec, { batchSize: 2 }))).toEqual([
      {
        rows: 2,
        columns: {
          id: BigInt64Array.of(-1n, 2n),
          point: Float32Array.of(1, 2, 0, -1),
          tokens: { values: BigInt64Array.of(2n ** 62n, 5n), offsets: Uint32Array.of(0, 2, 2) },
          name: ["é", "?"],
          blobs: { values: [utf8("a"), utf8("")], offsets: Uint32Array.of(0, 0, 2) },
        },
      },
      expect.objectContaining({ rows: 1, columns: expect.objectContaining({ id: BigInt64Array.of(3n) }) }),
    ]);
  });

  test.each([
    [{}, /"id" is missing/],
    [{ id: 1 }, /"id" is float, not int64/],
    [{ id: [1n, 2n] }, /"id" has 2 values, not 1/],
    [{ id: 1n, name: fromHex("ff") }, /"name" is not UTF-8/],
  ])("a bad row names its feature and record, after the rows before it: %#", async (row, message) => {
    const { items, error } = await collectUntilError(readColumns(await shard([{ id: 7n }, row]), spec));
    expect(items.map(({ columns }) => columns.id)).toEqual([BigInt64Array.of(7n)]);
    expect(error).toMatchObject({ code: "malformed", index: 1, offset: 31, message: expect.stringMatching(message) });
  });

  test("unpacked values, a value before its key, and Examples end to end", async () => {
    const rows = [
      fromHex("0a0c0a0a0a02696412041a020805"),
      fromHex("0a0d0a0b12051a030a01060a026964"),
      concat(...[1n, 7n].map((id) => Example.toBinary(toExample({ id })))),
    ];
    const [{ columns }] = await collect(readColumns(await shard(rows), spec));
    expect(columns.id).toEqual(BigInt64Array.of(5n, 6n, 7n));
  });

  test("integers of every length, and long runs of floats", async () => {
    const powers = Array.from({ length: 63 }, (_, bits) => 2n ** BigInt(bits));
    const row = {
      ids: powers.flatMap((power) => [power - 1n, power, -power, 1n]),
      xs: Float32Array.from({ length: 300 }, (_, i) => i / 7),
    };
    const [{ columns }] = await collect(
      readColumns(await shard([row, row]), { ids: { kind: "int64", length: 252 }, xs: { kind: "float", length: 300 } }),
    );
    expect([[...columns.ids], [...columns.xs]]).toEqual([
      [...row.ids, ...row.ids],
      [...row.xs, ...row.xs],
    ]);
  });

  test("a feature may be named __proto__", async () => {
    const awkward = JSON.parse(
      '{"__proto__": {"kind": "int64"}, "toString": {"kind": "int64"}, "valueOf": {"kind": "int64", "default": 9}}',
    );
    const [{ columns }] = await collect(readColumns(fixture("tfrecord/awkward_keys.tfrecord"), awkward));
    expect(Object.entries(columns).map(([name, [value]]) => [name, value])).toEqual([
      ["__proto__", 0n],
      ["toString", 2n],
      ["valueOf", 9n],
    ]);
  });

  test("on damaged bytes, columns agree with decoding the Example", async () => {
    const bytes = Example.toBinary(
      toExample({ id: 300n, point: [1, 2], tokens: [1n, -1n], name: "ab", blobs: ["c", "d"] }),
    );
    const property = fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), async (at, byte) => {
      const damaged = bytes.with(at, byte);
      const { items } = await collectUntilError(readColumns(await shard([damaged]), spec));
      const row = await (async () => fromExample(Example.fromBinary(damaged), spec))().catch(() => undefined);
      // A feature that the spec does not name is stepped over, damaged or not.
      const hasEveryName = Object.keys(spec).every((name) =>
        Buffer.from(damaged).includes(`\n${String.fromCharCode(name.length)}${name}\x12`),
      );
      if (!row && hasEveryName) expect(items).toEqual([]);
      if (!row) return;
      const { id, point, tokens, name, blobs } = items[0].columns;
      expect({ id: id[0], point: [...point], tokens: [...tokens.values], name: name[0], blobs: blobs.values }).toEqual(
        row,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 1500 });
  });
});
