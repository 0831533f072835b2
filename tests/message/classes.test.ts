import * as tfproto from "tfproto";
import * as decode from "tfproto/decode/tensorflow";
import * as mini from "tfproto/mini/tensorflow";
import { fromSchema } from "tfproto/schema";
import { NodeDefSchema } from "tfproto/schema/tensorflow";
import * as full from "tfproto/tensorflow";
import { describe, expect, test } from "vitest";
import { collect, fixture, fixtureJson, fromHex, thrownBy } from "../support/helpers.js";

const { FunctionDef, NodeDef } = mini;

describe("a decode class", () => {
  const T = decode.NodeDef;
  const node = NodeDef.create({ name: "x" });
  const frame = fromHex("030a0178");

  test("has the names and enums of the mini entry, and no method but fromBinary", () => {
    expect(Object.keys(decode)).toEqual(Object.keys(mini));
    expect(decode.DataType.DT_INT64).toBe(9);
    expect(Object.keys(T).filter((key) => typeof T[key] === "function")).toEqual(["fromBinary"]);
  });

  test("reads what TensorFlow wrote", () => {
    const read = decode.FunctionDef.fromBinary(fixture("messages/function_def.binpb"));
    expect(full.FunctionDef.toJson(read)).toEqual(fixtureJson("messages/function_def.json"));
  });

  test("names the field of a fault", () => {
    expect(thrownBy(() => decode.FunctionDef.fromBinary(fromHex("1a001a0a2a080a015412034a01ff")))).toMatchObject({
      code: "malformed",
      offset: 13,
      path: 'tensorflow.FunctionDef.node_def[1].attr["T"].placeholder',
    });
  });

  test("is taken by every function that only reads", async () => {
    const pushed = [];
    new tfproto.DelimitedDecoder(T, (message) => pushed.push(message)).push(frame);
    const merged = NodeDef.create();
    tfproto.mergeLengthDelimited(T, merged, frame);
    expect([
      tfproto.decodeLengthDelimited(T, frame).message,
      await tfproto.parseFrom(T, frame.subarray(1)),
      await tfproto.parseDelimitedFrom(T, new tfproto.ByteInput(frame)),
      ...(await collect(tfproto.readDelimitedStream(T, frame))),
      ...pushed,
      tfproto.mergeFromBinary(T, NodeDef.create(), frame.subarray(1)),
      merged,
    ]).toEqual(Array(7).fill(node));
  });

  test("is refused, with the import to use, by a function that needs more", () => {
    expect(() => tfproto.encodeLengthDelimited(T, node)).toThrow(/can only decode: import it from tfproto\/mini/);
    expect(() => new tfproto.DelimitedEncoderStream(T)).toThrow(/can only decode/);
  });
});

test.each([
  ["decode", decode.NodeDef],
  ["mini", mini.NodeDef],
  ["full", full.NodeDef],
  ["fromSchema", fromSchema(NodeDefSchema)],
])("instanceof knows a %s class's messages, and nothing else", (_, T) => {
  for (const value of [NodeDef.create(), structuredClone(NodeDef.create())]) expect(value instanceof T).toBe(true);
  for (const value of [FunctionDef.create(), {}, T, null, undefined, 1, T.typeName]) {
    expect(value instanceof T).toBe(false);
  }
});
