import { fromAttrValue, toAttrValue } from "tfproto/graph";
import { AttrValue, DataType, NameAttrList } from "tfproto/mini/tensorflow";
import { expect, test } from "vitest";
import { fixtureJson, fromHex } from "../support/helpers.js";

/** The bytes that TensorFlow's op builder makes of each value. */
const expected = fixtureJson("nodes/attr_values.expected.json");
const func = (name) => NameAttrList.create({ name });
const { DT_FLOAT, DT_INT32, DT_INT64, DT_STRING } = DataType;

test.each([
  ["string", "SAME"],
  ["bytes", Uint8Array.of(255, 0)],
  ["int", -(2n ** 63n)],
  ["zero", 0n],
  ["float", Math.fround(0.1)],
  ["bool", false],
  ["type", DT_INT32, "type"],
  ["shape", [-1, 3], "shape"],
  ["scalar shape", [], "shape"],
  ["unknown rank", null, "shape"],
  ["tensor", { dtype: DT_FLOAT, shape: [2, 2], data: Float32Array.of(1, 2, 3, 4) }],
  ["func", func("body")],
  ["strings", ["a", "é"]],
  ["ints", [1n, 2n, 2n, 1n]],
  ["floats", [0.5, 2]],
  ["bools", [true, false]],
  ["types", [DT_FLOAT, DT_STRING], "type"],
  ["shapes", [[-1, 3], [], null], "shape"],
  ["tensors", [{ dtype: DT_INT64, shape: [2], data: BigInt64Array.of(1n, 2n) }]],
  ["funcs", [func("a"), func("b")]],
  ["empty list", []],
])("%s goes to TensorFlow's bytes, and back", (name, value, kind = undefined) => {
  expect(AttrValue.toBinary(toAttrValue(value, kind))).toEqual(fromHex(expected[name]));
  expect(fromAttrValue(AttrValue.fromBinary(fromHex(expected[name])))).toEqual(value);
});

test.each([
  ["ints", [1, 2, 2, 1], "i"],
  ["type", "DT_INT32", "type"],
  ["funcs", ["a", "b"], "func"],
  ["tensor", [Float32Array.of(1, 2), Float32Array.of(3, 4)], "tensor"],
])("a given kind converts the value: %s", (name, value, kind) => {
  expect(AttrValue.toBinary(toAttrValue(value, kind))).toEqual(fromHex(expected[name]));
});

test("a placeholder stays apart from a string, and no value is undefined", () => {
  expect(toAttrValue("T", "placeholder").value).toEqual({ case: "placeholder", value: "T" });
  expect(fromAttrValue(toAttrValue({ placeholder: "T" }))).toEqual({ placeholder: "T" });
  expect(fromAttrValue(AttrValue.create())).toBeUndefined();
});

test.each([
  [1.5, "i", /safe integer/],
  [2n ** 63n, undefined, /64 bits/],
  [[1n, 2], undefined, /one kind/],
  [[[1], [2]], undefined, /cannot be told/],
  [[null, 3], "shape", /-1 for an unknown dimension/],
  ["float", "type", /DataType/],
  [1, "int", /one of the kinds/],
  ["\ud800", undefined, /surrogate/],
])("refuses %o as %s", (value, kind, message) => {
  expect(() => toAttrValue(value, kind)).toThrow(message);
});

test("a whole number with no kind is never stored as another", () => {
  for (const value of [123456789, [1, 16777217], { data: [123456789] }]) {
    expect(() => toAttrValue(value)).toThrow(/would become .*give a bigint/);
  }
  expect(fromAttrValue(toAttrValue(123456789, "f"))).toBe(123456792);
  expect(fromAttrValue(toAttrValue(123456789, "i"))).toBe(123456789n);
});
