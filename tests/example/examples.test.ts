import { Example, SequenceExample } from "tfproto/mini/tensorflow";
import { fromExample, fromSequenceExample, readMessages, toExample, toSequenceExample } from "tfproto/tfrecord";
import { describe, expect, test } from "vitest";
import { asExpected, collect, fixture, fixtureJson, utf8 } from "../support/helpers.js";

const mapValues = (object, convert) =>
  Object.entries(object)
    .map(([name, value]) => [name, convert(value)])
    .sort();
const kindOf = (row, spec) => toExample(row, spec).features.feature.x.kind.case;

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
    [{ x: 1.5 }, { x: { kind: "int64" } }, /1.5 is not an integer/],
    [{ x: 2n ** 63n }, undefined, /"x": expected an int64/],
    [{ x: 1e39 }, undefined, /32-bit float/],
    [{ x: "1" }, { x: { kind: "float" } }, /a 32-bit float, got the string/],
    [{ x: [1, 2n] }, undefined, /mixes float and int64/],
    [{ x: [[1]] }, undefined, /a list in a list/],
    [{ x: [1, 2] }, { x: { kind: "float" } }, /expected 1 value, got 2/],
    [{ x: Uint8Array.of(1, 2) }, { x: { kind: "int64", length: 2 } }, /got Uint8Array/],
    [Promise.resolve({ x: 1 }), undefined, /a plain object, got Promise/],
    [{ x: 1 }, { x: "float" }, /"x": its spec must be an object .* got the string float/],
    [{ x: 1 }, ["x"], /expected a spec such as .* got Array/],
    [{ x: [1] }, { x: { kind: "float", length: 2 } }, /expected 2 values, got 1/],
    [{}, { x: { kind: "float" } }, /"x" is missing/],
    [{}, { x: { kind: "float32" } }, /kind must be/],
    [{}, { x: { kind: "float", shape: [2] } }, /no shape/],
  ])("a bad row or spec is refused: %#", (row, spec, message) => {
    expect(() => toExample(row, spec)).toThrow(message);
  });

  test("a sequence's row or spec that lacks its sections is refused", () => {
    const flat = { x: { kind: "int64" } };
    const row = { context: { x: 1 } };
    const message = "a sequence spec has context and featureLists, but no x";
    expect(() => toSequenceExample(row, flat)).toThrow(message);
    expect(() => fromSequenceExample(toSequenceExample(row), flat)).toThrow(message);
    expect(() => toSequenceExample(Promise.resolve(row))).toThrow("got Promise");
  });

  test("a spec that is edited between two rows is read again", () => {
    const spec = { x: { kind: "int64", length: 2, default: [1, 2] } };
    const empty = toExample({});
    expect(fromExample(empty, spec).x).toEqual([1n, 2n]);
    spec.x.default[1] = 3;
    expect(fromExample(empty, spec).x).toEqual([1n, 3n]);
    spec.x.kind = "float";
    expect(fromExample(empty, spec).x).toEqual([1, 3]);
  });
});

test("a whole number with no stated kind never becomes another", () => {
  const refusal = /feature "id": 123456789 would become 123456792 .*bigint/;
  expect(() => toExample({ id: 123456789 })).toThrow(refusal);
  expect(() => toExample({ id: [0.5, 123456789] }, { other: { kind: "float", default: 0 } })).toThrow(refusal);
  expect(() => toExample({ id: Float64Array.of(123456789) })).toThrow(refusal);
  expect(() => toSequenceExample({ featureLists: { id: [[1], [123456789]] } })).toThrow(refusal);
  expect(fromExample(toExample({ id: [2 ** 24, 1e10] })).id).toEqual([2 ** 24, 1e10]);
  expect(() => toExample({ id: 123456789, share: 123456789.5 }, { id: { kind: "float" } })).not.toThrow();
});
