import fc from "fast-check";
import { Example, SequenceExample } from "tfproto/mini/tensorflow";
import { formatRow, fromExample, parseRow, readMessages, toExample, toSequenceExample } from "tfproto/tfrecord";
import { describe, expect, test } from "vitest";
import { collect, fixture, fromHex, thrownBy, utf8 } from "../support/helpers.js";

const valuesIn = (line, spec) => fromExample(parseRow(line, spec));

describe("formatRow", () => {
  test("writes text as text, every digit of an integer, and other bytes in base64", () => {
    const row = { mask: fromHex("ff00"), label: "dog", id: 9007199254740993n, embedding: [0.0012301533574825742, 1] };
    expect(formatRow(toExample(row))).toBe(
      '{"embedding":[0.0012301534,1.0],"id":9007199254740993,"label":"dog","mask":{"b64":"/wA="}}',
    );
  });

  // The digits are those of NumPy's `repr` of a float32.
  test.each([
    [0.1, "0.1"],
    [-0, "-0.0"],
    [1 / 3, "0.33333334"],
    [1.00390625, "1.0039062"],
    [1.01171875, "1.0117188"],
    [2 ** 24, "16777216.0"],
    [1e20, "100000000000000000000.0"],
    [1e21, "1e+21"],
    [2 ** -149, "1e-45"],
    [2 ** -126, "1.1754944e-38"],
    [2 ** 87, "1.5474251e+26"],
    [2 ** -96, "1.2621775e-29"],
    [3.4028234663852886e38, "3.4028235e+38"],
    [Number.NaN, '{"float":"NaN"}'],
    [-Infinity, '{"float":"-Infinity"}'],
  ])("the float %d is %s", (x, text) => {
    expect(formatRow(toExample({ x }, { x: { kind: "float" } }))).toBe(`{"x":${text}}`);
  });

  test("a SequenceExample has its context, and the steps of each feature list", () => {
    const sequence = toSequenceExample({ context: { id: 7n }, featureLists: { a: ["x", "y"], b: [[1], [], [2, 3]] } });
    expect(formatRow(sequence)).toBe('{"context":{"id":7},"featureLists":{"a":["x","y"],"b":[[1.0],[],[2.0,3.0]]}}');
  });

  test("refuses what is not an Example", () => {
    expect(() => formatRow({ id: 1 })).toThrow("expected an Example or a SequenceExample, got Object");
  });
});

describe("parseRow", () => {
  test("takes each kind from all of the values, as they are written", () => {
    expect(valuesIn('\uFEFF{"a":1, "b":[1,2.5], "c":"007", "d":true, "e":null, "f":1e2, "g":[]}\r\n')).toEqual({
      a: [1n],
      b: [1, 2.5],
      c: [utf8("007")],
      d: [1n],
      f: [100],
      g: [],
    });
  });

  test("reads the NaN and Infinity that Python writes, but not inside text", () => {
    expect(valuesIn('{"x":[NaN,-Infinity],"NaN":"\\"NaN"}')).toEqual({
      x: [Number.NaN, -Infinity],
      NaN: [utf8('"NaN')],
    });
  });

  test("a spec gives kinds, and an integer in any spelling stays exact", () => {
    const spec = { a: { kind: "float" }, b: { kind: "int64", length: 3 }, c: { kind: "string" } };
    expect(valuesIn('{"a":1,"b":[9007199254740993.0,"-5",1.2e1],"c":1.50}', spec)).toEqual({
      a: [1],
      b: [9007199254740993n, -5n, 12n],
      c: [utf8("1.50")],
    });
  });

  test.each([
    ['{"x":1', undefined, /not valid JSON/],
    ["[1]", undefined, /must .*be a JSON object/],
    ['{"x":1,"x":2}', undefined, /Duplicate key 'x'/],
    ['{"x":9223372036854775808}', undefined, /"x" has 9223372036854775808, which is not an int64/],
    ['{"x":1e39}', undefined, /not a 32-bit float/],
    ['{"x":1234567.89}', undefined, /which a 32-bit float would change; .* the kind "float" in a spec to round it/],
    ['{"x":[1,"a"]}', undefined, /"x" has both 1 and "a"/],
    ['{"x":[[1]]}', undefined, /"x" has a list in a list/],
    ['{"x":[null]}', undefined, /"x" has null in a list/],
    ['{"x":{"y":1}}', undefined, /features do not nest/],
    ['{"x":{"b64":"*"}}', undefined, /not base64/],
    ['{"x":"\\ud800"}', undefined, /lone surrogate/],
    ['{"x":1.5}', { x: { kind: "int64" } }, /1.5, which is not an int64/],
    ['{"x":2147483648}', { x: { kind: "int32" } }, /does not fit in an int32/],
    ['{"x":[1]}', { x: { kind: "int64", length: 2 } }, /expected 2 values, got 1/],
    ["{}", { x: { kind: "int64" } }, /"x" is missing/],
    ['{"x":1}', { context: {} }, /expected the row of a SequenceExample/],
  ])("refuses %s", (line, spec, message) => {
    expect(thrownBy(() => parseRow(line, spec))).toMatchObject({
      name: "DecodeError",
      message: expect.stringMatching(message),
    });
  });
});

describe("records to rows and back", () => {
  const floats = fc.integer().map((bits) => new Float32Array(Int32Array.of(bits).buffer)[0]);
  const values = [
    fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
    fc.oneof(floats, fc.float()),
    fc.oneof(fc.string({ unit: "binary" }), fc.uint8Array(), fc.constantFrom("\uFEFFa", "NaN", "007", "1.0", "true")),
  ];
  const names = fc.oneof(
    fc.string({ unit: "binary", maxLength: 3 }),
    fc.constantFrom("__proto__", "toString", "context", "featureLists", "b64", "float", "10"),
  );
  const mapOf = (toItem) =>
    fc.array(fc.tuple(names, fc.oneof(...values.map(toItem))), { maxLength: 4 }).map(Object.fromEntries);
  const listOf = (value) => fc.array(value, { maxLength: 3 });
  const rows = mapOf(listOf);
  /** Own keys, whatever their order and their names. */
  const entriesOf = (map) => new Map(Object.entries(map?.feature ?? map?.featureList ?? {}));
  const partsOf = (example) => [
    example.$typeName,
    ...["features", "context", "featureLists"].map((part) => entriesOf(example[part])),
  ];

  test("any Example or SequenceExample is equal to what it was, and its row is JSON", () => {
    const sequences = fc.record({ context: rows, featureLists: mapOf((value) => listOf(listOf(value))) });
    const examples = fc.oneof(
      rows.map((row) => toExample(row)),
      sequences.map((row) => toSequenceExample(row)),
    );
    const property = fc.property(examples, (example) => {
      const line = formatRow(example);
      expect(JSON.parse(line)).toBeTypeOf("object");
      expect(partsOf(parseRow(line))).toEqual(partsOf(example));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test.each([
    ["examples", Example],
    ["awkward_keys", Example],
    // One record's only step is an empty list, whose kind a row cannot hold.
    ["sequences", SequenceExample, { featureLists: { tokens: { kind: "int64", length: "variable" } } }],
  ])("so are TensorFlow's %s", async (name, type, spec = undefined) => {
    const examples = await collect(readMessages(type, fixture(`tfrecord/${name}.tfrecord`)));
    expect(examples.map((example) => partsOf(parseRow(formatRow(example), spec)))).toEqual(examples.map(partsOf));
  });
});
