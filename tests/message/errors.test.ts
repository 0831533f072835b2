import { gzipSync } from "node:zlib";
import { create, createRegistry } from "@bufbuild/protobuf";
import { AnySchema, UInt64ValueSchema, ValueSchema } from "@bufbuild/protobuf/wkt";
import * as tfproto from "tfproto";
import { fromSchema } from "tfproto/schema";
import { OpMetadataSchema } from "tfproto/schema/xla";
import { AttrValue, Event, FunctionDef, GraphDebugInfo_FileLineCol, NodeDef, TensorProto } from "tfproto/tensorflow";
import { InputArray, ModelFlags_ModelCheck } from "tfproto/toco";
import { OpMetadata } from "tfproto/xla";
import { describe, expect, test } from "vitest";
import { collectUntilError, fromHex, noise, reusedChunks, thrownBy, toHex } from "../support/helpers.js";
import { schemaOf } from "../support/schemas.js";

describe.each([
  ["generated", (T) => T],
  ["fromSchema", (T) => fromSchema(schemaOf(T))],
])("%s", (_, kind) => {
  test("a decode error has its offset and field path", () => {
    const error = thrownBy(() => kind(FunctionDef).fromBinary(fromHex("1a001a001a001a0a2a080a015412034a01ff")));
    expect(error).toMatchObject({
      code: "malformed",
      offset: 17,
      path: 'tensorflow.FunctionDef.node_def[3].attr["T"].placeholder',
    });
    expect(error.message).toMatch(/UTF-8, at byte 17 in tensorflow/);
  });

  test("a bad tag is not blamed on the field before it", () => {
    expect(thrownBy(() => kind(OpMetadata).fromBinary(fromHex("0a016100")))).toMatchObject({
      offset: 3,
      path: "xla.OpMetadata",
    });
  });

  test.each([
    [OpMetadata, { sourceLine: 2 ** 31 }, /source_line: expected an int32, got the number 2147483648/],
    [OpMetadata, { sourceLine: 1.5 }, /source_line: expected an int32/],
    [OpMetadata, { sourceLine: "7" }, /source_line: expected an int32, got the string 7/],
    [OpMetadata, { opName: 7 }, /op_name: expected a string/],
    [OpMetadata, { opName: "a\ud800" }, /op_name: the string has a lone surrogate at index 1/],
    [
      OpMetadata,
      { profileInfo: NodeDef.create() },
      /profile_info: expected a xla.OpMetadata.ProfileInfo message, got tensorflow.NodeDef/,
    ],
    [Event, { step: 2n ** 63n }, /step: expected an int64/],
    [Event, { step: 2 ** 53 }, /step: expected an int64 bigint, got the number/],
    [Event, { what: { case: "sumary", value: 1 } }, /a case of the oneof what, got the string sumary/],
    [TensorProto, { floatVal: [1e39] }, /float_val: expected a 32-bit float/],
    [TensorProto, { uint64Val: [-1n] }, /uint64_val: expected a uint64/],
    [TensorProto, { tensorContent: "abc" }, /tensor_content: expected a Uint8Array/],
    [NodeDef, { input: "abc" }, /input: expected an array/],
    [NodeDef, { input: ["a", null] }, /input\[1\]: expected a string, got null/],
    [NodeDef, { attr: new Map([["a", AttrValue.create()]]) }, /attr: expected a plain object, got Map/],
    [FunctionDef, { resourceArgUniqueId: { "": 1 } }, /resource_arg_unique_id\[""\]: expected a uint32/],
    [
      FunctionDef,
      { nodeDef: [NodeDef.create({ attr: { T: { value: { case: "b", value: 1 } } } })] },
      /node_def\[0\].attr\["T"\].b: /,
    ],
    [InputArray, { dataType: 999 }, /data_type: expected a number that this closed enum declares/],
  ])("a value that its field cannot hold is refused: %#", (type, fields, message) => {
    const T = kind(type);
    const bad = Object.assign(T.create(), fields);
    for (const write of [() => T.toBinary(bad), () => tfproto.encodedLength(T, bad)]) {
      expect(thrownBy(write)).toBeInstanceOf(tfproto.EncodeError);
      expect(write).toThrow(message);
    }
  });

  test("a closed enum's undeclared number is kept as an unknown field", () => {
    const message = kind(InputArray).fromBinary(fromHex("28e707"));
    expect([Object.hasOwn(message, "dataType"), toHex(kind(InputArray).toBinary(message))]).toEqual([false, "28e707"]);
  });

  test("proto2 tells a field set to its default from an unset one", () => {
    expect(kind(ModelFlags_ModelCheck).create().countMin).toBe(-1);
    const T = kind(GraphDebugInfo_FileLineCol);
    const set = T.create({ line: 0 });
    expect([toHex(T.toBinary(set)), T.equals(set, T.create())]).toEqual(["1000", false]);
    expect(toHex(T.toBinary(tfproto.clear(T, set)))).toBe("");
  });

  test("deterministic output sorts keys by number, or by UTF-8 bytes", () => {
    const T = kind(FunctionDef);
    const keys = (ret) =>
      Buffer.from(T.toBinary(T.create({ ret }), { deterministic: true }))
        .toString()
        .replace(/[\0-"]/g, "");
    expect(keys({ "𝄞": "", "\uff21": "", b: "", 10: "", 9: "" })).toBe("109b\uff21𝄞");
    const numbered = T.create({ resourceArgUniqueId: { 4294967295: 1, 10: 1, 9: 1 } });
    expect(toHex(T.toBinary(numbered, { deterministic: true }))).toBe("4204080910014204080a1001420808ffffffff0f1001");
  });
});

test("bad arguments are named", () => {
  const node = NodeDef.create();
  expect(() => OpMetadata.fromBinary("0a00")).toThrow(/expected a Uint8Array, got the string 0a00/);
  expect(() => tfproto.merge(OpMetadataSchema, node, node)).toThrow(/expected a message class/);
  expect(() => fromSchema(OpMetadata)).toThrow(/expected a message's descriptor.*got the class xla.OpMetadata/);
  for (const use of [
    () => OpMetadata.toBinary(node),
    () => OpMetadata.toJson(node),
    () => OpMetadata.create(node),
    () => OpMetadata.clone(node),
    () => OpMetadata.equals(node, node),
    () => tfproto.hashCode(OpMetadata, node),
    () => tfproto.clear(OpMetadata, node),
    () => tfproto.merge(OpMetadata, OpMetadata.create(), node),
    () => tfproto.mergeFromBinary(OpMetadata, node, new Uint8Array()),
  ]) {
    expect(use).toThrow("expected a xla.OpMetadata message, got tensorflow.NodeDef");
  }
});

test("a message that contains itself is refused", () => {
  const value = AttrValue.create({ value: { case: "func", value: {} } });
  value.value.value.attr.self = value;
  expect(thrownBy(() => AttrValue.toBinary(value))).toMatchObject({ name: "EncodeError", code: "too-deep" });
});

test.each([Number.NaN, -1, "deep"])(
  "a recursionLimit of %s is a RangeError, even with nothing to read",
  async (recursionLimit) => {
    const empty = new Uint8Array();
    expect(() => OpMetadata.fromBinary(empty, { recursionLimit })).toThrow(RangeError);
    await expect(tfproto.readDelimitedStream(OpMetadata, empty, { recursionLimit }).next()).rejects.toThrow(RangeError);
  },
);

test("too deep a message names the option and its value", () => {
  expect(() => FunctionDef.fromBinary(fromHex("1a023200"), { recursionLimit: 1 })).toThrow(
    "the nesting is over the recursionLimit of 1, at byte 4 in tensorflow.FunctionDef.node_def[0].experimental_debug_info",
  );
});

test("an error keeps its cause as it gains its path, record and file", async () => {
  const source = { name: "ops", source: fromHex("030a01ff") };
  const { error } = await collectUntilError(tfproto.readDelimitedStream(OpMetadata, source));
  expect(error).toMatchObject({ file: "ops", index: 0, path: "xla.OpMetadata.op_type", cause: expect.any(TypeError) });
  expect(thrownBy(() => OpMetadata.toBinary(OpMetadata.create({ opName: 7 })))).toMatchObject({
    code: "invalid-value",
    cause: expect.any(TypeError),
  });
  expect(thrownBy(() => OpMetadata.fromBinary(fromHex("00")))).not.toHaveProperty("cause");
});

test.each([0, 3, 1000])("a gzip of %d bytes is named as gzip by each reader that does not inflate", async (size) => {
  const bytes = gzipSync(noise(size));
  const named = /the data is gzip/;
  expect(() => OpMetadata.fromBinary(bytes)).toThrow(named);
  expect(() => tfproto.decodeLengthDelimited(OpMetadata, bytes)).toThrow(named);
  await expect(tfproto.parseFrom(OpMetadata, bytes)).rejects.toThrow(named);
  for (const source of [bytes, reusedChunks(bytes, 1)]) {
    await expect(tfproto.readDelimitedStream(OpMetadata, source).next()).rejects.toThrow(named);
  }
});

test("encodeInto leaves a small buffer untouched", () => {
  const message = OpMetadata.create({ opType: "Add" });
  const buffer = new Uint8Array(6).fill(9);
  expect(thrownBy(() => tfproto.encodeInto(OpMetadata, message, buffer.subarray(2)))).toMatchObject({
    code: "buffer-too-small",
    required: 5,
    remaining: 4,
  });
  expect(thrownBy(() => tfproto.encodeLengthDelimitedInto(OpMetadata, message, buffer.subarray(1)))).toMatchObject({
    required: 6,
  });
  expect(toHex(buffer)).toBe("090909090909");
  expect([tfproto.encodeInto(OpMetadata, message, buffer), toHex(buffer)]).toEqual([5, "0a0341646409"]);
  expect([tfproto.encodeLengthDelimitedInto(OpMetadata, message, buffer), toHex(buffer)]).toEqual([6, "050a03416464"]);
});

test("a float equals its own round trip, and hashes alike", () => {
  const tensor = TensorProto.create({ floatVal: [0.1] });
  const copy = TensorProto.fromBinary(TensorProto.toBinary(tensor));
  expect(TensorProto.equals(tensor, copy)).toBe(true);
  expect(tfproto.hashCode(TensorProto, tensor)).toBe(tfproto.hashCode(TensorProto, copy));
});

test("hashes spread over a table's buckets", () => {
  const buckets = new Set();
  for (let i = 0; i < 4096; i++)
    buckets.add(tfproto.hashCode(OpMetadata, OpMetadata.create({ sourceLine: i << 12 })) & 4095);
  // Random hashes fill 1 - 1/e of them: 2,589, give or take 20.
  expect(buckets.size).toBeGreaterThan(2500);
});

test("JSON text keeps every digit of an unquoted integer, and only a 64-bit field takes it as one", () => {
  expect(Event.fromJsonString('\uFEFF{"step": 9007199254740993, "wallTime": 9007199254740993}')).toMatchObject({
    step: 9007199254740993n,
    wallTime: 9007199254740992,
  });
  expect(NodeDef.fromJsonString('{"attr": {"__proto__": {"list": {"i": [-9007199254740993]}}}}').attr).toEqual(
    NodeDef.fromJsonString('{"attr": {"__proto__": {"list": {"i": ["-9007199254740993"]}}}}').attr,
  );
  expect(() => NodeDef.fromJsonString('{"name": 9007199254740993}')).toThrow(/expected a string/);
  expect(fromSchema(ValueSchema).fromJsonString("[9007199254740993]").kind.value.values[0].kind.case).toBe(
    "numberValue",
  );
  const any = '{"@type": "x/google.protobuf.UInt64Value", "value": 18446744073709551615}';
  const { value } = fromSchema(AnySchema).fromJsonString(any, { registry: createRegistry(UInt64ValueSchema) });
  expect(toHex(value)).toBe("08ffffffffffffffffff01");
});

test("create keeps the values that it is given, as Protobuf-ES does", () => {
  const init = {
    floatVal: [1],
    tensorContent: fromHex("01"),
    tensorShape: TensorProto.create({ tensorShape: {} }).tensorShape,
  };
  for (const made of [TensorProto.create(init), create(schemaOf(TensorProto), init)]) {
    for (const key of Object.keys(init)) expect(made[key]).toBe(init[key]);
  }
});

test("a map key named __proto__ survives create and clone", () => {
  const made = FunctionDef.clone(
    FunctionDef.create({ attr: JSON.parse('{"__proto__": {"value": {"case": "b", "value": true}}}') }),
  );
  expect(toHex(FunctionDef.toBinary(made))).toBe("2a0f0a095f5f70726f746f5f5f12022801");
});

test("a string that shares a cache slot with invalid bytes is still read right", () => {
  const named = (middle) => fromHex(`0a0c61${middle}${"62".repeat(10)}`);
  for (let round = 0; round < 2; round++) {
    expect(OpMetadata.fromBinary(named("61")).opType).toBe("aabbbbbbbbbb");
    for (let again = 0; again < 2; again++) expect(() => OpMetadata.fromBinary(named("ff"))).toThrow(/UTF-8/);
    expect(OpMetadata.fromBinary(named("63")).opType).toBe("acbbbbbbbbbb");
  }
});

test.each([
  ["9b06080110029c06", "9b0610020881009c06", true],
  ["9b06080108029c06", "9b06080208019c06", false],
  ["9a060178", "9a06810078", true],
  ["9a060178", "9a060179", false],
  ["9d0601000000", "980601", false],
])("unknown fields are compared by value: %s and %s", (left, right, isEqual) => {
  const [a, b] = [left, right].map((hex) => OpMetadata.fromBinary(fromHex(hex)));
  expect([OpMetadata.equals(a, b), tfproto.hashCode(OpMetadata, a) === tfproto.hashCode(OpMetadata, b)]).toEqual([
    isEqual,
    isEqual,
  ]);
});

test("a list that V8 could not grow is refused, where growing it would abort the process", () => {
  // A sparse array has the length without the memory.
  const tensor = TensorProto.create({ intVal: Object.assign([], { length: 89e6 - 1 }) });
  expect(tfproto.mergeFromBinary(TensorProto, tensor, fromHex("3a0107")).intVal.at(-1)).toBe(7);
  expect(thrownBy(() => tfproto.mergeFromBinary(TensorProto, tensor, fromHex("3a0107")))).toMatchObject({
    code: "too-large",
    message: expect.stringContaining("89000000 items"),
  });
});

test("a refused value is named, and a long one is marked as cut", () => {
  const encode = (sourceLine) => () => OpMetadata.toBinary({ ...OpMetadata.create(), sourceLine });
  expect(encode(Object.create(null))).toThrow(/got Object$/);
  expect(encode("x".repeat(41))).toThrow(/got the string x{40}…$/);
});
