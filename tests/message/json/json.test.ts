// Where JSON differs from Protobuf-ES's on purpose, and what its errors say.
import * as pb from "@bufbuild/protobuf";
import * as wkt from "@bufbuild/protobuf/wkt";
import { DecodeError, EncodeError } from "tfproto";
import { fromSchema } from "tfproto/schema";
import { OpMetadataSchema } from "tfproto/schema/xla";
import {
  AttrValue,
  Event,
  FunctionDef,
  GraphDef,
  MetaGraphDef_MetaInfoDef as MetaInfo,
  NodeDef,
  TensorProto,
} from "tfproto/tensorflow";
import { HloModuleProto, OpMetadata } from "tfproto/xla";
import { expect, test } from "vitest";
import { thrownBy } from "../../support/helpers.js";
import { shipped } from "../../support/schemas.js";

test("a float has NumPy's digits, and −0 keeps its sign", () => {
  const tensor = TensorProto.create({
    floatVal: [0.1, 1 / 3, 3.4028235e38, 1e-45, -0].map(Math.fround),
    doubleVal: [-0],
  });
  const text = TensorProto.toJsonString(tensor);
  expect(text).toBe('{"floatVal":[0.1,0.33333334,3.4028235e+38,1e-45,-0.0],"doubleVal":[-0.0]}');
  expect(TensorProto.fromJsonString(text)).toEqual(tensor);
  expect(TensorProto.toJson(tensor).doubleVal).toEqual([-0]);
  const lookalike = Event.create({ wallTime: -0, what: { case: "fileVersion", value: '"\\ud800"' } });
  expect(Event.fromJsonString(Event.toJsonString(lookalike))).toEqual(lookalike);
});

test.each([
  [OpMetadata, { sourceLine: 1.5 }],
  [OpMetadata, { sourceLine: 2 ** 31 }],
  [OpMetadata, { opName: "\ud800" }],
  [OpMetadata, { opName: null }],
  [Event, { step: 2n ** 63n }],
  [Event, { step: 2 ** 53 }],
  [Event, { step: "12" }],
  [Event, { what: { case: "nothing", value: 1 } }],
  [Event, { what: { case: "summary", value: OpMetadata.create() } }],
  [TensorProto, { floatVal: [0, 1e39] }],
  [TensorProto, { floatVal: new Float32Array(1) }],
  [TensorProto, { tensorContent: "text" }],
  [TensorProto, { dtype: "DT_FLOAT" }],
  [NodeDef, { input: "abc" }],
  [NodeDef, { attr: new Map([["a", AttrValue.create()]]) }],
  [NodeDef, { attr: { "\ud800": AttrValue.create() } }],
  [FunctionDef, { resourceArgUniqueId: { x: 1 } }],
])("toJson refuses what toBinary refuses, at the same field (%#)", (T, fields) => {
  const message = Object.assign(T.create(), fields);
  const { path } = thrownBy(() => T.toBinary(message));
  for (const write of [T.toJson, T.toJsonString]) {
    const error = thrownBy(() => write(message));
    expect(error).toBeInstanceOf(EncodeError);
    expect(error.code).toBe("invalid-value");
    expect(error.path.slice(0, path.length)).toBe(path);
  }
});

test("a message that contains itself is too deep to write", () => {
  const value = AttrValue.create({ value: { case: "func", value: {} } });
  value.value.value.attr.self = value;
  expect(thrownBy(() => AttrValue.toJsonString(value)).code).toBe("too-deep");
});

test.each([
  ["9007199254740993", 9007199254740993n],
  ["-9223372036854775808", -(2n ** 63n)],
  ["9007199254740993.000", 9007199254740993n],
  ["9.007199254740993e15", 9007199254740993n],
  ["900719925474099300E-2", 9007199254740993n],
  ["0.01e2", 1n],
  ["0e999", 0n],
])("the unquoted integer %s is exact", (text, step) => {
  expect(Event.fromJsonString(`{"step": ${text}}`).step).toBe(step);
});

test.each(["9223372036854775808", "4503599627370497.5", "1.00000000000000000001", "1e-999", "1e30", '" "'])(
  "%s is no int64",
  (text) => {
    expect(thrownBy(() => Event.fromJsonString(`{"step": ${text}}`))).toMatchObject({
      code: "malformed",
      path: "tensorflow.Event.step",
    });
  },
);

test("fromJson leaves its input alone, and shares nothing with it", () => {
  const json = { input: ["a"], attr: { k: { list: { i: ["1"] } } } };
  const before = structuredClone(json);
  NodeDef.fromJson(json).input.push("b");
  expect(json).toEqual(before);
});

test("a parsed number that may have been rounded is refused", () => {
  expect(() => Event.fromJson({ step: 2 ** 53 })).toThrow(/in quotes/);
});

test("an error names the field, the line and the byte", () => {
  const text = '\uFEFF{"node": [\n  {"name": "é"},\n  {"attr": {"k": {"list": {"i": [1,\n true]}}}}\n]}';
  const error = thrownBy(() => GraphDef.fromJsonString(text));
  expect(error).toBeInstanceOf(DecodeError);
  expect(error).toMatchObject({
    code: "malformed",
    path: 'tensorflow.GraphDef.node[1].attr["k"].list.i[1]',
    offset: Buffer.from(text).indexOf("true"),
    detail: "line 4: expected an int64, got the boolean true",
  });
  expect(thrownBy(() => GraphDef.fromJson({ node: [{ nam: "a" }] })).message).toBe(
    'tensorflow.NodeDef has no field "nam" in tensorflow.GraphDef.node[0]',
  );
});

test.each([
  ['{"name": "a",\n"name": "b"}', "malformed", /line 2: the key "name" is given twice/],
  ['{"name": "a",\n"\\u006eame": "b"}', "malformed", /line 2: .* given twice/],
  ['{"name": "a",\n}', "malformed", /line 2: the JSON is not valid: expected a key, got }/],
  ["{'name': 1}", "malformed", /expected a key, got '/],
  ['{"name": "a"} x', "malformed", /expected the end/],
  ['{"input": ["a", "b', "truncated", /line 1/],
  ['{"input": ["a"', "truncated", /the end of the text/],
  ["", "malformed", /expected a value/],
])("the syntax of %j is refused", (text, code, message) => {
  expect(thrownBy(() => NodeDef.fromJsonString(text))).toMatchObject({ code, message: expect.stringMatching(message) });
});

test("JSON has binary's limit on nesting", () => {
  let value = AttrValue.create();
  for (let i = 0; i < 5; i++) value = AttrValue.create({ value: { case: "func", value: { attr: { a: value } } } });
  const [bytes, text] = [AttrValue.toBinary(value), AttrValue.toJsonString(value)];
  for (const read of [
    (options) => AttrValue.fromBinary(bytes, options),
    (options) => AttrValue.fromJsonString(text, options),
  ]) {
    expect(read({ recursionLimit: 15 })).toEqual(value);
    expect(thrownBy(() => read({ recursionLimit: 14 })).code).toBe("too-deep");
  }
  const deep = `${'{"func":{"attr":{"a":'.repeat(50_000)}{}${"}}}".repeat(50_000)}`;
  expect(thrownBy(() => AttrValue.fromJsonString(deep)).code).toBe("too-deep");
  expect(thrownBy(() => AttrValue.fromJsonString(deep, { recursionLimit: Infinity })).code).toBe("too-deep");
});

test("many long numbers deep inside skipped JSON are read past", () => {
  const skipped = `${"[".repeat(20_000)}${Array(20_000).fill("1e3")}${"]".repeat(20_000)}`;
  const text = `{"other": ${skipped}, "step": 1e3}`;
  expect(Event.fromJsonString(text, { ignoreUnknownFields: true }).step).toBe(1000n);
});

test("JSON has binary's limit on memory, even for what it would skip", () => {
  const empties = Array(1000).fill("{}");
  const options = { maxDecodedBytes: 500_000, ignoreUnknownFields: true };
  const module = `{"computations": [{"instructions": [${empties}]}]}`;
  expect(thrownBy(() => HloModuleProto.fromJsonString(module, options)).code).toBe("too-large");
  expect(thrownBy(() => HloModuleProto.fromJson(JSON.parse(module), options)).code).toBe("too-large");
  expect(HloModuleProto.fromJsonString(module).computations[0].instructions).toHaveLength(1000);
  const skipped = `{"other": [${Array(10).fill(empties)}]}`;
  expect(thrownBy(() => HloModuleProto.fromJsonString(skipped, options)).code).toBe("too-large");
});

test("an Any is written as Protobuf-ES writes it, and keeps its URL", () => {
  const registry = pb.createRegistry(OpMetadataSchema, wkt.DurationSchema, wkt.AnySchema);
  const duration = wkt.anyPack(wkt.DurationSchema, pb.create(wkt.DurationSchema, { seconds: -1n, nanos: -5e8 }));
  const op = wkt.anyPack(OpMetadataSchema, OpMetadata.create({ opType: "Add" }));
  for (const any of [op, duration, wkt.anyPack(wkt.AnySchema, op), { ...op, typeUrl: "own.example/xla.OpMetadata" }]) {
    const message = MetaInfo.create({ anyInfo: any });
    const text = MetaInfo.toJsonString(message, { registry });
    expect(text).toBe(`{"anyInfo":${pb.toJsonString(wkt.AnySchema, any, { registry })}}`);
    expect(MetaInfo.fromJsonString(text, { registry })).toEqual(message);
    expect(() => MetaInfo.toJson(message)).toThrow(/any_info: the type .* is not in the registry/);
  }
});

test.each([
  ["Duration", '"1.5sec"'],
  ["Duration", '"0.1234567891s"'],
  ["Timestamp", '"2023-02-30T00:00:00Z"'],
  ["BytesValue", '"QUJDR"'],
  ["Value", "1e999"],
])("a %s is not guessed from %s", (name, text) => {
  expect(thrownBy(() => fromSchema(shipped.getMessage(`google.protobuf.${name}`)).fromJsonString(text))).toBeInstanceOf(
    DecodeError,
  );
});
