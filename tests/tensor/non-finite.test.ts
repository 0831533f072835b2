import { DataType } from "tfproto/mini/tensorflow";
import { expect, test } from "vitest";
import { indexOfNonFinite } from "../../src/tensor/non-finite.js";

test.each([
  ["floats", DataType.DT_FLOAT, Float32Array.of(0, -Infinity, NaN, NaN), 2, 1],
  ["complex numbers, by either part", DataType.DT_COMPLEX64, Float32Array.of(0, 0, Infinity, NaN, 0, Infinity), 1, 2],
  ["integers", DataType.DT_INT64, BigInt64Array.of(1n), -1, -1],
])("the first NaN and the first infinity of %s", (_, dtype, data, nan, inf) => {
  expect(["nan", "inf"].map((kind) => indexOfNonFinite({ dtype, data, shape: [] }, kind))).toEqual([nan, inf]);
});
