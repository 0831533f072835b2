import fc from "fast-check";
import { Example } from "tfproto/mini/tensorflow";
import { fromExample, readColumns, readMessages, toExample } from "tfproto/tfrecord";
import { describe, expect, test } from "vitest";
import { entry, exampleLayouts, field, LAYOUT_KINDS } from "../support/example-layouts.js";
import {
  collect,
  collectUntilError,
  concat,
  fixture,
  fixtureJson,
  fromHex,
  thrownBy,
  utf8,
} from "../support/helpers.js";
import { exampleFile, recordFile } from "../support/records.js";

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
    expect(await collect(readColumns(await exampleFile(rows), spec, { batchSize: 2 }))).toEqual([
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
    const { items, error } = await collectUntilError(readColumns(await exampleFile([{ id: 7n }, row]), spec));
    expect(items.map(({ columns }) => columns.id)).toEqual([BigInt64Array.of(7n)]);
    expect(error).toMatchObject({ code: "malformed", index: 1, offset: 31, message: expect.stringMatching(message) });
  });

  test("unpacked values, a value before its key, and Examples end to end", async () => {
    const rows = [
      fromHex("0a0c0a0a0a02696412041a020805"),
      fromHex("0a0d0a0b12051a030a01060a026964"),
      concat(...[1n, 7n].map((id) => Example.toBinary(toExample({ id })))),
    ];
    const [{ columns }] = await collect(readColumns(await exampleFile(rows), spec));
    expect(columns.id).toEqual(BigInt64Array.of(5n, 6n, 7n));
  });

  test("integers of every length, and long runs of floats", async () => {
    const powers = Array.from({ length: 63 }, (_, bits) => 2n ** BigInt(bits));
    const row = {
      ids: powers.flatMap((power) => [power - 1n, power, -power, 1n]),
      xs: Float32Array.from({ length: 300 }, (_, i) => i / 7),
    };
    const [{ columns }] = await collect(
      readColumns(await exampleFile([row, row]), {
        ids: { kind: "int64", length: 252 },
        xs: { kind: "float", length: 300 },
      }),
    );
    expect([[...columns.ids], [...columns.xs]]).toEqual([
      [...row.ids, ...row.ids],
      [...row.xs, ...row.xs],
    ]);
  });

  test("small integers keep nothing of the wide ones that a batch held before", async () => {
    const rows = [Array(40).fill(-1n), Array(30).fill(300n)].map((ids) => ({ ids }));
    const ragged = { ids: { kind: "int64", length: "variable" } } as const;
    const batches = await collect(readColumns(await exampleFile(rows), ragged, { batchSize: 1 }));
    expect(batches.map(({ columns }) => ({ ids: [...columns.ids.values] }))).toEqual(rows);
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

  test("a feature that the spec does not name may have a key that is not UTF-8", async () => {
    const latin1 = field(1, [...field(1, [0xe9]), ...field(2, [0xff])]);
    const record = Uint8Array.from(field(1, [...latin1, ...entry("id", [...fromHex("1a030a0102")])]));
    const [{ columns }] = await collect(readColumns(await exampleFile([record]), spec));
    expect(columns.id).toEqual(BigInt64Array.of(2n));
  });

  test("damage in a value is the decoder's error", async () => {
    const record = Uint8Array.from(field(1, entry("id", [...fromHex("1a030a0180")])));
    const { detail, path, offset } = thrownBy(() => Example.fromBinary(record));
    const { error } = await collectUntilError(readColumns(await exampleFile([record]), spec));
    expect(error).toMatchObject({ detail, path, offset: offset + 12, index: 0 });
  });
});

describe("int32", () => {
  const spec = { x: { kind: "int32", length: "variable" }, y: { kind: "int32", default: -7 } };

  test("holds every value that fits", async () => {
    const x = [0, -1, 2 ** 31 - 1, -(2 ** 31)];
    const [{ columns }] = await collect(readColumns(await exampleFile([{ x: x.map(BigInt) }]), spec));
    expect([columns.x.values, columns.y]).toEqual([Int32Array.from(x), Int32Array.of(-7)]);
    expect(fromExample(toExample({ x }, spec), spec)).toEqual({ x, y: -7 });
  });

  test.each([2n ** 31n, -(2n ** 31n) - 1n, 2n ** 32n, 2n ** 32n - 1n, -(2n ** 63n)])("refuses %s", async (x) => {
    const { error } = await collectUntilError(readColumns(await exampleFile([{ x }]), spec));
    expect(error.message).toContain(`"x" has the value ${x}, which does not fit in an int32; read it as int64`);
    expect(() => toExample({ x }, spec)).toThrow("does not fit in an int32");
  });
});

describe("several files", () => {
  const spec = { id: { kind: "int32" } };
  const shards = () => [0, 1, 2].map((n) => `tfrecord/shards/data-0000${n}-of-00003.tfrecord`);
  const files = () => shards().map((name) => ({ name, source: fixture(name) }));
  const ids = shards().flatMap((name) =>
    fixtureJson(`${name}.expected.json`).records.map(({ features }) => Number(features.id.values[0])),
  );
  const idsOf = (batches) => batches.map(({ columns }) => [...columns.id]);

  test("batches run on from one to the next", async () => {
    const batches = await collect(readColumns(files(), spec, { batchSize: 8 }));
    expect(idsOf(batches)).toEqual([ids.slice(0, 8), ids.slice(8, 16), ids.slice(16)]);
  });

  test("a seed gives the order that it gives to the other readers", async () => {
    const shuffle = { buffer: 10, seed: 3 };
    const order = idsOf(await collect(readColumns(files(), spec, { batchSize: 8, shuffle }))).flat();
    const examples = await collect(readMessages(Example, files(), { shuffle }));
    expect(order).toEqual(examples.map((example) => fromExample(example, spec).id));
    expect(order).not.toEqual(ids);
    expect(order.toSorted()).toEqual(ids.toSorted());
  });

  test.each([undefined, { buffer: 1 }])(
    "an error names the file and its own record, with shuffle %o",
    async (shuffle) => {
      const bad = { name: "bad", source: await exampleFile([{ id: 20n }, { id: "x" }]) };
      const { items, error } = await collectUntilError(readColumns([...files(), bad], spec, { shuffle }));
      expect(idsOf(items)).toEqual([[...ids, 20]]);
      expect(error).toMatchObject({ file: "bad", index: 1, offset: 31 });
    },
  );
});

describe("columns are what decoding gives", () => {
  const specs = fc.record(
    Object.fromEntries(
      Object.entries(LAYOUT_KINDS).map(([name, kind]) => {
        const kinds = { int64: ["int64", "int32"], float: ["float"], bytes: ["bytes", "string"] }[kind];
        const one = kind === "bytes" ? "?" : 9;
        const shapes = [{ length: "variable" }, { length: 1, default: one }, { length: 2, default: [one, one] }];
        const weighted = [shapes[0], shapes[0], shapes[0], ...shapes];
        return [name, fc.constantFrom(...kinds.flatMap((kind) => weighted.map((shape) => ({ kind, ...shape }))))];
      }),
    ),
  );

  function rowsOf({ rows, columns }, spec) {
    const cell = (name, row) => {
      const { length } = spec[name];
      const { values, offsets } = length === "variable" ? columns[name] : { values: columns[name], offsets: undefined };
      return [...values.slice(offsets?.[row] ?? row * length, offsets?.[row + 1] ?? (row + 1) * length)];
    };
    return Array.from({ length: rows }, (_, row) =>
      Object.fromEntries(Object.keys(spec).map((name) => [name, cell(name, row)])),
    );
  }

  async function byColumns(records, spec) {
    const { items, error } = await collectUntilError(readColumns(await recordFile(records), spec, { batchSize: 2 }));
    return { rows: items.flatMap((batch) => rowsOf(batch, spec)), fault: error && (error.detail ?? error) };
  }

  function byDecoding(records, spec) {
    const rows = [];
    try {
      for (const record of records) rows.push(fromExample(Example.fromBinary(record), spec));
    } catch ({ detail, offset }) {
      return { rows, fault: detail, isUndecodable: offset >= 0 };
    }
    return { rows, fault: undefined };
  }

  test("in any layout, with the same errors", async () => {
    const property = fc.asyncProperty(fc.array(exampleLayouts, { maxLength: 5 }), specs, async (records, spec) => {
      const { rows, fault } = byDecoding(records, spec);
      expect(await byColumns(records, spec)).toEqual({ rows, fault });
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("with any byte damaged", async () => {
    const row = { id: 300n, point: [1, 2], tokens: [1n, -1n], name: "ab", blobs: ["c", "d"] };
    const spec = {
      id: { kind: "int32", length: 1 },
      point: { kind: "float", length: 2 },
      tokens: { kind: "int64", length: 2 },
      name: { kind: "string", length: 1 },
      blobs: { kind: "bytes", length: 2 },
    };
    const record = Example.toBinary(toExample(row));
    for (const [at, byte] of record.entries()) {
      for (const wrong of [0, 0x0a, byte - 1, byte + 1, byte ^ 0x80]) {
        const records = [record, record.with(at, wrong)];
        const { rows, fault, isUndecodable } = byDecoding(records, spec);
        // A key that is no longer UTF-8 is a feature that is missing, so only there the words differ.
        const expected = { rows, fault: isUndecodable ? expect.any(String) : fault };
        expect(await byColumns(records, spec), `${wrong} at ${at}`).toEqual(expected);
      }
    }
  });
});

test.each([
  ["bytes", Array(2000).fill("")],
  ["string", Array(2000).fill("")],
  ["int64", Array(2000).fill(1n)],
])("a row of many %s values keeps to maxDecodedBytes", async (kind, x) => {
  const file = await exampleFile([{ x }]);
  const read = (maxDecodedBytes) =>
    collect(readColumns(file, { x: { kind, length: "variable" } }, { maxDecodedBytes }));
  await expect(read(10_000)).rejects.toMatchObject({ code: "too-large", index: 0 });
  expect((await read(1e6))[0].columns.x.values).toHaveLength(2000);
});
