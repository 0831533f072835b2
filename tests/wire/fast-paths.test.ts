// Each fast path, on both sides of its thresholds. Protobuf-ES gives the expected bytes.

import assert from "node:assert/strict";
import * as pb from "@bufbuild/protobuf";
import fc from "fast-check";
import { encodeInto, encodeLengthDelimited } from "tfproto";
import { fromSchema } from "tfproto/schema";
import { BytesList, Features, FloatList, FunctionDef, Int64List, NodeDef, TensorProto } from "tfproto/tensorflow";
import { expect, test } from "vitest";
import { concat, fromHex, thrownBy, toHex } from "../support/helpers.js";
import { schemaOf } from "../support/schemas.js";

function expectRoundTrip(T, init) {
  const message = T.create(init);
  const expected = pb.toBinary(schemaOf(T), message);
  expect(toHex(T.toBinary(message))).toBe(toHex(expected));
  assert.deepStrictEqual(T.fromBinary(expected), message);
}

const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const edges = upTo(63).flatMap((bits) => [2n ** BigInt(bits) - 1n, 2n ** BigInt(bits), -(2n ** BigInt(bits))]);

test("ids of every size are read and written, alone and at the very end of a large input", () => {
  const padding = Array(4100).fill(1n);
  for (const id of edges) {
    expectRoundTrip(Int64List, { value: [id] });
    expect(
      Int64List.fromBinary(pb.toBinary(schemaOf(Int64List), Int64List.create({ value: [...padding, id] }))).value.at(
        -1,
      ),
    ).toBe(id);
  }
});

test("long lists of ids of mixed sizes", () => {
  const lists = fc.array(fc.constantFrom(...edges), { minLength: 1000, maxLength: 2500 });
  fc.assert(
    fc.property(lists, (value) => expectRoundTrip(Int64List, { value })),
    { seed: 1, numRuns: 10 },
  );
  expectRoundTrip(Int64List, { value: Array(3000).fill(-1n) });
});

test("floats, whatever their count leaves over", () => {
  for (const count of [...upTo(10), 1023, 1025]) expectRoundTrip(FloatList, { value: upTo(count).map((i) => i - 0.5) });
});

test("packed runs, empty runs and unpacked items append in order", () => {
  expect(Int64List.fromBinary(fromHex("0a0201020a0008030a03848000")).value).toEqual([1n, 2n, 3n, 4n]);
  expect(FloatList.fromBinary(fromHex("0a040000803f0a000d000000400a0400004040")).value).toEqual([1, 2, 3]);
});

test.each([
  [Int64List, "0a02018008010801", 3],
  [Int64List, `0a0c01${"80".repeat(10)}01`, 3],
  [FloatList, "0a050000803f000d0000803f", 6],
])("a bad run is refused at the item that is bad: %#", (T, hex, offset) => {
  const error = thrownBy(() => T.fromBinary(fromHex(hex)));
  expect(error).toMatchObject({ code: "malformed", offset, path: `${T.typeName}.value` });
  expect(error.message).toBe(thrownBy(() => fromSchema(schemaOf(T)).fromBinary(fromHex(hex))).message);
});

test("a bad item is refused at any place in a list", () => {
  for (const at of upTo(6)) {
    const listWith = (good, bad) => ({ value: Array(6).fill(good).with(at, bad) });
    for (const bad of [1e39, "1", undefined])
      expect(() => FloatList.toBinary(FloatList.create(listWith(1, bad)))).toThrow(/value: expected a 32-bit float/);
    for (const bad of [2n ** 64n + 1n, 1.5, "1", undefined])
      expect(() => Int64List.toBinary(Int64List.create(listWith(1n, bad)))).toThrow(/value: expected an int64/);
  }
  expect(toHex(Int64List.toBinary(Int64List.create({ value: [1n, 300, 2n] })))).toBe("0a0401ac0202");
});

test("strings and bytes of every short length, inside a small input and ending a large one", () => {
  const padding = "p".repeat(5000);
  for (const length of upTo(135)) {
    for (const text of ["a".repeat(length), `${"a".repeat(length)}é`, "特".repeat(length), "𝄞".repeat(length)]) {
      expectRoundTrip(NodeDef, { name: text, op: text });
      expectRoundTrip(NodeDef, { name: padding, op: text });
    }
    const bytes = Uint8Array.from(upTo(length), (i) => 255 - i);
    expectRoundTrip(BytesList, { value: [bytes, bytes.toReversed()] });
    expectRoundTrip(BytesList, { value: [new Uint8Array(4096), bytes] });
  }
});

test("every result owns the whole of its buffer", () => {
  for (const length of [1, 60, 70, 127, 128, 5000]) {
    const bytes = BytesList.toBinary(BytesList.create({ value: [new Uint8Array(length)] }));
    const [value] = BytesList.fromBinary(bytes).value;
    expect([bytes.buffer.byteLength, value.buffer.byteLength]).toEqual([bytes.length, length]);
  }
});

test("a bare message and a frame take turns in the one writer", () => {
  const node = NodeDef.create({ name: "n".repeat(200) });
  const body = pb.toBinary(schemaOf(NodeDef), node);
  const buffer = new Uint8Array(body.length);
  encodeInto(NodeDef, node, buffer);
  expect(toHex(encodeLengthDelimited(NodeDef, node))).toBe(toHex(concat(fromHex("cb01"), body)));
  expect([buffer, NodeDef.toBinary(node)]).toEqual([body, body]);
});

test("map keys are right the second time too, even where they compete for the cache of strings", () => {
  const lookAlikes = upTo(26).map((i) => `${String.fromCharCode(97 + i)}_same_ending`);
  const bySize = upTo(36).flatMap((length) => ["k".repeat(length), "é".repeat(length)]);
  for (const keys of [lookAlikes, bySize, upTo(3000).map((i) => `key_${i}`)]) {
    for (const key of keys.slice(0, 100))
      for (const _ of upTo(2)) expectRoundTrip(FunctionDef, { ret: { [key]: "v" } });
    for (const _ of upTo(2)) expectRoundTrip(FunctionDef, { ret: Object.fromEntries(keys.map((key) => [key, key])) });
  }
  const bad = FunctionDef.create({ ret: { "\ud800": "v" } });
  for (const _ of upTo(2)) expect(() => FunctionDef.toBinary(bad)).toThrow(/lone surrogate/);
});

test("a tensor's lists take the same loops, in generated classes and in fromSchema's", () => {
  const reals = upTo(7).map((i) => i - 0.5);
  for (const T of [TensorProto, fromSchema(schemaOf(TensorProto))]) {
    expectRoundTrip(T, { floatVal: reals, doubleVal: [...reals, 1e300], int64Val: edges, uint64Val: [2n ** 64n - 1n] });
    expect(thrownBy(() => T.fromBinary(fromHex(`3209${"00".repeat(9)}`)))).toMatchObject({
      code: "malformed",
      offset: 10,
    });
  }
});

test("a length of each size is put before its value", () => {
  for (const length of [127, 128, 2 ** 14 - 1, 2 ** 14, 2 ** 21 - 1, 2 ** 21]) {
    const message = BytesList.create({ value: [new Uint8Array(length).fill(7), Uint8Array.of(1)] });
    expect(Buffer.compare(BytesList.toBinary(message), pb.toBinary(schemaOf(BytesList), message))).toBe(0);
  }
});

test("a bool is true for a bit in either half of its varint", () => {
  expect(TensorProto.fromBinary(fromHex("5a0d00018080808010808080808000")).boolVal).toEqual([false, true, true, false]);
});

test("a bad node or feature is refused at its own place", () => {
  const fn = FunctionDef.create({ nodeDef: upTo(300).map(() => ({})) });
  fn.nodeDef[277].attr = { T: null };
  expect(thrownBy(() => FunctionDef.toBinary(fn)).path).toBe('tensorflow.FunctionDef.node_def[277].attr["T"]');

  const features = Features.create({ feature: { good: {} } });
  features.feature.bad = null;
  expect(thrownBy(() => Features.toBinary(features)).path).toBe('tensorflow.Features.feature["bad"]');
});
