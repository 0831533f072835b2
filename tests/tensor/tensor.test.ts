import { DecodeError } from "tfproto";
import { DataType, TensorProto } from "tfproto/mini/tensorflow";
import { fromTensorProto, toTensorProto } from "tfproto/tensor";
import { expect, test } from "vitest";
import { asExpected, fixture, fixtureJson, thrownBy, utf8 } from "../support/helpers.js";

const { tensors } = fixtureJson("tensors/tensors.expected.json");
const load = (name) => TensorProto.fromBinary(fixture(`tensors/${name}`));
const shaped = (dtype, sizes, fields = {}) =>
  TensorProto.create({ dtype, tensorShape: { dim: sizes.map((size) => ({ size: BigInt(size) })) }, ...fields });

test.each(Object.keys(tensors))("%s reads as TensorFlow's C++ reads it, and survives both written forms", (name) => {
  const expected = tensors[name].cpp ?? tensors[name].python;
  if (expected.error) return expect(thrownBy(() => fromTensorProto(load(name)))).toBeInstanceOf(DecodeError);
  const tensor = fromTensorProto(load(name));
  expect([tensor.dtype, tensor.shape]).toEqual([DataType[expected.dtype], expected.shape]);
  expect(Array.from(tensor.data, asExpected)).toEqual(
    expected.values.flat().map((value) => (typeof value === "boolean" ? Number(value) : value)),
  );
  for (const typedFields of [false, true]) {
    expect(
      fromTensorProto(TensorProto.fromBinary(TensorProto.toBinary(toTensorProto(tensor, { typedFields })))),
    ).toEqual(tensor);
  }
});

test.each(["float32.content", "int64.typed", "string.typed", "complex128.content", "uint16.typed", "bool.typed"])(
  "%s is written back byte for byte",
  (name) => {
    const proto = toTensorProto(fromTensorProto(load(`${name}.binpb`)), { typedFields: name.endsWith("typed") });
    expect(TensorProto.toBinary(proto)).toEqual(fixture(`tensors/${name}.binpb`));
  },
);

test("content is read at any alignment, and shares no memory", () => {
  const tensorContent = new Uint8Array(9).subarray(1);
  tensorContent.set([0xf8, 0x3f], 6);
  const { data } = fromTensorProto(shaped(DataType.DT_DOUBLE, [], { tensorContent }));
  tensorContent.fill(0);
  expect(data).toEqual(Float64Array.of(1.5));
});

test("a last value fills a long tensor", () => {
  const { data } = fromTensorProto(shaped(DataType.DT_COMPLEX64, [1001], { scomplexVal: [1, 2, 3, 4] }));
  expect([...data]).toEqual([1, 2, ...Array(1000).fill([3, 4]).flat()]);
});

test.each([
  [shaped(DataType.DT_RESOURCE, []), /DT_RESOURCE tensor has no array value/],
  [shaped(99, []), /DataType\(99\) is unknown/],
  [shaped(DataType.DT_FLOAT, [2, -1]), /dimension 1 .* unknown/],
  [TensorProto.create({ dtype: 1, tensorShape: { unknownRank: true } }), /rank is unknown/],
  [
    shaped(DataType.DT_FLOAT, [3], { tensorContent: new Uint8Array(8) }),
    /has 8 bytes, but DT_FLOAT of shape \[3\] needs 12/,
  ],
  [shaped(DataType.DT_STRING, [2], { tensorContent: Uint8Array.of(1, 9, 65) }), /do not hold the strings/],
  [shaped(DataType.DT_HALF, [2 ** 29 + 1]), /exceeds maxTensorBytes/],
  [shaped(DataType.DT_STRING, [2 ** 62, 2 ** 62]), /exceeds maxTensorBytes/],
])("the cause of a refusal is named: %#", (proto, message) => {
  expect(() => fromTensorProto(proto)).toThrow(message);
});

test("plain arrays and strings give their own dtype and shape", () => {
  const read = (data, more = {}) => fromTensorProto(toTensorProto({ data, ...more }));
  expect(
    read([
      [1, 2],
      [3, 4],
    ]),
  ).toEqual({ dtype: DataType.DT_FLOAT, shape: [2, 2], data: Float32Array.of(1, 2, 3, 4) });
  expect(read("é")).toEqual({ dtype: DataType.DT_STRING, shape: [], data: [utf8("é")] });
  expect(read([true, false])).toEqual({ dtype: DataType.DT_BOOL, shape: [2], data: Uint8Array.of(1, 0) });
  expect(read([1, 2], { dtype: DataType.DT_INT64 }).data).toEqual(BigInt64Array.of(1n, 2n));
  expect(read([1, 2, 3, 4], { dtype: DataType.DT_COMPLEX64 }).shape).toEqual([2]);
  // IEEE 754: 2049 and 2051 lie halfway between halves, and go to the even one.
  expect([...read([2049, 2051, 65519, 2 ** -25, 1.5 * 2 ** -24], { dtype: DataType.DT_HALF }).data]).toEqual([
    2048,
    2052,
    65504,
    0,
    2 ** -23,
  ]);
});

test.each([
  [{ dtype: DataType.DT_INT8, data: [1, 128] }, /DT_INT8 cannot hold the number 128, at index 1/],
  [{ dtype: DataType.DT_UINT4, data: Uint8Array.of(16) }, /cannot hold/],
  [{ dtype: DataType.DT_INT64, data: [2 ** 53] }, /cannot hold/],
  [{ dtype: DataType.DT_INT32, data: [0.5] }, /cannot hold/],
  [{ dtype: DataType.DT_HALF, data: [65520] }, /cannot hold/],
  [{ dtype: DataType.DT_FLOAT8_E4M3FN, data: [Number.POSITIVE_INFINITY] }, /cannot hold/],
  [{ data: [1, "a"] }, /cannot hold the string/],
  [{ data: [[1], [2, 3]] }, /ragged/],
  [{ data: [1, 2], shape: [3] }, /2 values do not fit/],
  [{ data: [] }, /give a dtype/],
  [{ data: [1], dtype: "float32" }, /must be a DataType/],
])("nothing is silently lost in writing: %#", (tensor, message) => {
  expect(() => toTensorProto(tensor)).toThrow(message);
});

test("a whole number with no dtype is never stored as another", () => {
  for (const data of [123456789, [1, 16777217], [[0.5], [123456789]]]) {
    expect(() => toTensorProto({ data })).toThrow(/would become .*give a bigint, or a dtype/);
  }
  const stored = (tensor) => [...fromTensorProto(toTensorProto(tensor)).data];
  expect(stored({ data: [16777216, 0.1] })).toEqual([16777216, Math.fround(0.1)]);
  expect(stored({ dtype: DataType.DT_FLOAT, data: [123456789] })).toEqual([123456792]);
});
