// What prost and protobuf-java do with the same bytes is in vectors.test.ts.
import * as pb from "@bufbuild/protobuf";
import { ByteInput, cloneFrom, merge, mergeDelimitedFrom, mergeFromBinary, mergeLengthDelimited } from "tfproto";
import { FunctionDef, NodeDef, TensorProto } from "tfproto/mini/tensorflow";
import { OpMetadata } from "tfproto/mini/xla";
import { describe, expect, test } from "vitest";
import { reference } from "../support/classes.js";
import { concat, fixture, fromHex, reusedChunks } from "../support/helpers.js";

test("merging two messages is decoding their bytes end to end", () => {
  const bytes = fixture("messages/function_def.binpb");
  const expected = pb.fromBinary(reference.getMessage(FunctionDef.typeName), concat(bytes, bytes));
  const load = () => FunctionDef.fromBinary(bytes);
  expect(merge(FunctionDef, load(), load())).toEqual(expected);
  expect(mergeFromBinary(FunctionDef, load(), bytes)).toEqual(expected);
});

test("a merge from a bad source changes nothing", () => {
  const target = FunctionDef.create({ ret: { a: "b" } });
  const source = FunctionDef.create({ signature: { name: "f" } });
  source.nodeDef.push(OpMetadata.create());
  expect(() => merge(FunctionDef, target, source)).toThrow(TypeError);
  expect(target).toEqual(FunctionDef.create({ ret: { a: "b" } }));
});

test("a merge is whole or absent, wherever maxDecodedBytes falls", () => {
  const outcomes = new Set();
  for (let maxDecodedBytes = 0; maxDecodedBytes < 2000; maxDecodedBytes += 8) {
    const target = NodeDef.create({ input: ["a"] });
    try {
      mergeFromBinary(NodeDef, target, fromHex("0a01781a0162"), { maxDecodedBytes });
    } catch (error) {
      expect(error.code).toBe("too-large");
    }
    outcomes.add(`${target.name}:${target.input}`);
  }
  expect([...outcomes]).toEqual([":a", "x:a,b"]);
});

test("mergeLengthDelimited reads one frame, and gives its size", () => {
  const target = TensorProto.create({ intVal: [1] });
  expect(mergeLengthDelimited(TensorProto, target, fromHex("023802023803"))).toBe(3);
  expect(target.intVal).toEqual([1, 2]);
});

describe("mergeDelimitedFrom", () => {
  test("merges a frame a call, an empty one too, and gives false at the end", async () => {
    const input = new ByteInput(reusedChunks(fromHex("031a016100060a01781a0162"), 2));
    const target = NodeDef.create({ op: "Add" });
    const results = [];
    for (let i = 0; i < 5; i++) results.push(await mergeDelimitedFrom(NodeDef, target, input));
    expect(results).toEqual([true, true, true, false, false]);
    expect(target).toEqual(NodeDef.create({ name: "x", op: "Add", input: ["a", "b"] }));
  });

  test.each([
    ["truncated", "060a01781a"],
    ["malformed", "060a01781a01ff"],
  ])("leaves the target as it was after a %s frame", async (code, hex) => {
    const target = NodeDef.create();
    await expect(mergeDelimitedFrom(NodeDef, target, new ByteInput(fromHex(hex)))).rejects.toMatchObject({ code });
    expect(target).toEqual(NodeDef.create());
  });

  test("refuses a bare source, and a target of another type", async () => {
    const frame = fromHex("00");
    await expect(mergeDelimitedFrom(NodeDef, NodeDef.create(), frame)).rejects.toThrow("new ByteInput(source)");
    await expect(mergeDelimitedFrom(NodeDef, OpMetadata.create(), new ByteInput(frame))).rejects.toThrow(TypeError);
  });
});

describe("an init object as the source", () => {
  const target = () => FunctionDef.create({ signature: { name: "f", controlOutput: ["a"] }, ret: { x: "1" } });

  test("merges as the message that it describes, and is not shared afterwards", () => {
    const init = { signature: { controlOutput: ["b"] }, nodeDef: [{ input: ["i"] }], ret: { y: "2" } };
    const merged = merge(FunctionDef, target(), init);
    init.nodeDef[0].input.push("later");
    expect(pb.toJson(reference.getMessage(FunctionDef.typeName), merged)).toEqual({
      signature: { name: "f", controlOutput: ["a", "b"] },
      nodeDef: [{ input: ["i"] }],
      ret: { x: "1", y: "2" },
    });
  });

  test("replaces everything in cloneFrom", () => {
    const init = { ret: { y: "2" } };
    const copy = cloneFrom(FunctionDef, target(), init);
    init.ret.y = "later";
    expect(copy).toStrictEqual(FunctionDef.create({ ret: { y: "2" } }));
  });

  test.each([
    [undefined],
    [new Uint8Array(1)],
    [Promise.resolve({})],
    [{ ret: new Map([["y", "2"]]) }],
    [{ nodeDef: [{}], signature: { controlOutput: "abc" } }],
    [{ signature: "f" }],
  ])("is refused if it would be misread, and nothing changes: %#", (source) => {
    const message = target();
    expect(() => merge(FunctionDef, message, source)).toThrow(TypeError);
    expect(message).toStrictEqual(target());
  });
});
