// A caller cannot detach or overwrite a buffer that the library, or another message, still uses.

import * as pb from "@bufbuild/protobuf";
import { decodeLengthDelimited, encodeLengthDelimited, mergeFromBinary } from "tfproto";
import { fromSchema } from "tfproto/schema";
import { BytesList, NodeDef, TensorProto } from "tfproto/tensorflow";
import { describe, expect, test } from "vitest";
import { fromHex, toHex } from "../support/helpers.js";
import { schemaOf } from "../support/schemas.js";

const transfer = ({ buffer }) => structuredClone(buffer, { transfer: [buffer] });

describe.each([
  ["generated", (T) => T],
  ["fromSchema", (T) => fromSchema(schemaOf(T))],
])("%s", (_, kind) => {
  test("no two empty bytes share a buffer, so each can be transferred", () => {
    const T = kind(TensorProto);
    const emptyBytes = () => [
      T.create().tensorContent,
      T.create().float8Val,
      T.clone(T.create()).tensorContent,
      T.fromBinary(fromHex("")).tensorContent,
      T.fromBinary(fromHex("2200")).tensorContent,
      T.fromBinary(fromHex("4200")).stringVal[0],
      T.toBinary(T.create()),
    ];
    const all = [...emptyBytes(), ...emptyBytes()];
    expect(new Set(all.map(({ buffer }) => buffer)).size).toBe(all.length);
    for (const bytes of all) transfer(bytes);
    const frame = encodeLengthDelimited(T, T.create({ floatVal: [2] }));
    expect(decodeLengthDelimited(T, frame).message.floatVal).toEqual([2]);
  });

  test("a message whose empty bytes were transferred can still be copied and written", () => {
    const T = kind(BytesList);
    const message = T.fromBinary(fromHex("0a00"));
    transfer(message.value[0]);
    expect([toHex(T.toBinary(message)), toHex(T.toBinary(T.clone(message)))]).toEqual(["0a00", "0a00"]);
  });

  test("a target's setter may decode, and a message's getter may encode", () => {
    const T = kind(NodeDef);
    const [mine, other] = ["a", "b"].map((text) => T.create({ name: text, op: text, device: text }));
    const [myBytes, otherBytes] = [mine, other].map((node) => pb.toBinary(schemaOf(T), node));
    const target = new Proxy(T.create(), { set: (...args) => T.fromBinary(otherBytes) && Reflect.set(...args) });
    expect({ ...mergeFromBinary(T, target, myBytes) }).toEqual(mine);
    const watched = new Proxy(mine, { get: (...args) => T.toBinary(other) && Reflect.get(...args) });
    expect(T.toBinary(watched)).toEqual(myBytes);
  });
});
