import * as pb from "@bufbuild/protobuf";
import { cloneFrom, merge } from "tfproto";
import { AttrValue, Feature, FunctionDef, GraphExecutionTrace, NodeDef, TensorProto } from "tfproto/mini/tensorflow";
import { describe, expect, test } from "vitest";
import { reference } from "../support/classes.js";
import { fromHex, toHex } from "../support/helpers.js";

describe.each([
  ["create", (T, init) => T.create(init)],
  ["create from a spread message", (T, init) => T.create({ ...T.create(), ...init })],
  ["merge", (T, init) => merge(T, T.create(), init)],
  ["cloneFrom", (T, init) => cloneFrom(T, T.create(), init)],
])("%s", (_, make) => {
  test.each([
    [{ op_name: "Add" }, GraphExecutionTrace, "tensorflow.GraphExecutionTrace has no property op_name: write opName"],
    [{ i: 3n }, AttrValue, 'has no property i: write value: { case: "i", value }'],
    [{ floatList: {} }, Feature, 'write kind: { case: "floatList", value }'],
    [{ int64_list: {} }, Feature, 'write kind: { case: "int64List", value }'],
    [{ nodeDef: [{ attr: { T: { type: 1 } } }] }, FunctionDef, "tensorflow.AttrValue has no property type"],
    [{ nodeDef: [{ ...NodeDef.create(), experimental_type: {} }] }, FunctionDef, "write experimentalType"],
    [{ kind: { floatList: {} } }, Feature, "Feature.kind, with a case of bytesList, floatList, int64List"],
    [{ kind: { case: "float_list", value: {} } }, Feature, "int64List, got the string float_list"],
    [{ value: 3n }, AttrValue, "expected { case, value } in tensorflow.AttrValue.value"],
  ])("refuses %o, and shows the spelling", (init, T, advice) => {
    expect(() => make(T, init)).toThrow(TypeError);
    expect(() => make(T, init)).toThrow(advice);
  });

  test("takes a key that names no field, or holds nothing", () => {
    const node = make(NodeDef, { name: "x", note: 1, experimental_type: undefined });
    expect(toHex(NodeDef.toBinary(node))).toBe("0a0178");
  });
});

describe("a spread message", () => {
  /** What Protobuf-ES writes for a plain init object. */
  function expected({ typeName }, init) {
    const schema = reference.getMessage(typeName);
    return pb.toBinary(schema, pb.create(schema, init));
  }

  test.each([
    [NodeDef, { experimentalDebugInfo: { originalNodeNames: ["conv"] } }],
    [NodeDef, { attr: { shape: { value: { case: "shape", value: { dim: [{ size: 2n }] } } } } }],
    [NodeDef, { input: undefined, name: undefined }],
    [FunctionDef, { nodeDef: [NodeDef.create({ name: "a" }), { name: "b" }] }],
    [AttrValue, { value: { case: "tensor", value: { floatVal: [1] } } }],
    [TensorProto, { tensorContent: [1, 2] }],
  ])("may hold init objects: %#", (T, change) => {
    expect(T.toBinary(T.create({ ...T.create(), ...change }))).toEqual(expected(T, change));
  });

  test("may lie inside another, and neither is changed", () => {
    const change = { experimentalDebugInfo: { originalNodeNames: ["conv"] } };
    const node = Object.freeze({ ...NodeDef.create({ name: "a" }), ...change });
    const made = FunctionDef.create(Object.freeze({ ...FunctionDef.create(), nodeDef: Object.freeze([node]) }));
    expect(FunctionDef.toBinary(made)).toEqual(expected(FunctionDef, { nodeDef: [{ name: "a", ...change }] }));
  });

  test("keeps its unknown fields", () => {
    const node = NodeDef.fromBinary(fromHex("f80107"));
    expect(toHex(NodeDef.toBinary(NodeDef.create({ ...node, experimentalDebugInfo: {} })))).toBe("3200f80107");
  });
});

test("a whole message is kept, not copied", () => {
  const node = NodeDef.create({ attr: { T: { value: { case: "type", value: 1 } } } });
  expect(NodeDef.create(node)).toBe(node);
  expect(FunctionDef.create({ nodeDef: [node] }).nodeDef[0]).toBe(node);
});
