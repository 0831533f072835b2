import * as tfproto from "tfproto";
import { DataType } from "tfproto/mini/tensorflow";
import { describe, expect, test } from "vitest";
import {
  collectUntilError,
  fixtureJson,
  fromHex,
  memorySink,
  reusedChunks,
  thrownBy,
  toHex,
} from "../support/helpers.js";
import { everyClassFor } from "../support/message-properties.js";

const cases = ["framing", "decode", "merge"].flatMap((name) => fixtureJson(`vectors/${name}.json`));

function inBuffer(hex) {
  const bytes = fromHex(hex);
  return Buffer.concat([Buffer.alloc(3, 0xee), bytes, Buffer.alloc(16, 0x01)]).subarray(3, 3 + bytes.length);
}

/** Changes all that a message reaches. */
function scribble(value) {
  if (value instanceof Uint8Array) return void value.fill(0xaa);
  for (const [key, item] of Object.entries(value)) {
    if (typeof item === "object") scribble(item);
    else if (typeof item === "bigint") value[key] = 77n;
    else if (key !== "$typeName") value[key] = typeof item === "string" ? "changed" : 77;
  }
  if (Array.isArray(value)) value.length = 0;
}

const sortedBytes = (hex) => toHex(fromHex(hex).sort());

/** `Read` is the class that reads the vector's input. */
function run(T, full, vector, bytesOf, Read = T) {
  const wanted = vector.expect;
  const load = (name) => Read.fromBinary(bytesOf(vector[name]));
  const expectValue = (message, { hex, json } = wanted) => {
    const written = toHex(T.toBinary(message));
    if (vector.anyMapOrder) expect(sortedBytes(written)).toBe(sortedBytes(hex));
    else if (!vector.anyNanBits) expect(written).toBe(hex);
    expect(T.equals(T.fromBinary(fromHex(written)), T.fromBinary(fromHex(hex)))).toBe(true);
    expect(tfproto.encodedLength(T, message)).toBe(hex.length / 2);
    expect(JSON.parse(full.toJsonString(message))).toEqual(json);
  };
  const expectError = (error, code = wanted.error) => {
    expect(error).toBeInstanceOf(tfproto.DecodeError);
    expect(error.code).toBe(code);
  };
  const mergeWith = (merge) => {
    const target = load("target");
    const source = bytesOf(vector.source);
    if (wanted.error) {
      expectError(thrownBy(() => merge(T, target, source)));
      return expect(toHex(T.toBinary(target))).toBe(wanted.targetAfter);
    }
    const result = merge(T, target, source);
    expect(result).toBe(wanted.unread === undefined ? target : source.length - wanted.unread);
    expectValue(target);
  };
  const thenMutate = (operation) => {
    const source = load("source");
    const result = operation(source);
    scribble(source);
    expectValue(result);
  };

  return {
    decode: () => (wanted.error ? expectError(thrownBy(() => load("input"))) : expectValue(load("input"))),
    decodeThenOverwrite() {
      const bytes = bytesOf(vector.input);
      const message = Read.fromBinary(bytes);
      bytes.fill(0xaa);
      expectValue(message);
    },
    enumGetter() {
      const { type } = load("input");
      expect([type, tfproto.enumKey(DataType, tfproto.enumOrDefault(DataType, type))]).toEqual([
        wanted.raw,
        wanted.getter,
      ]);
    },
    async readOne() {
      const bytes = bytesOf(vector.input);
      const input = new tfproto.ByteInput(reusedChunks(bytes, 3));
      if (wanted.error || wanted.eof) {
        expectError(
          thrownBy(() => tfproto.decodeLengthDelimited(Read, bytes)),
          wanted.error ?? "truncated",
        );
        const result = await tfproto.parseDelimitedFrom(Read, input).catch((error) => error);
        return wanted.eof ? expect(result).toBeNull() : expectError(result);
      }
      const { message, bytesRead } = tfproto.decodeLengthDelimited(Read, bytes);
      expectValue(message);
      expect(bytes.length - bytesRead).toBe(wanted.unread);
      expectValue(await tfproto.parseDelimitedFrom(Read, input));
      expect(toHex(Buffer.concat((await collectUntilError(input)).items))).toBe(toHex(bytes.subarray(bytesRead)));
    },
    async readAll() {
      const bytes = bytesOf(vector.input);
      function* pushed(size) {
        const messages = [];
        const decoder = new tfproto.DelimitedDecoder(Read, (message) => messages.push(message));
        try {
          for (const chunk of reusedChunks(bytes, size)) decoder.push(chunk);
          decoder.end();
        } finally {
          yield* messages;
        }
      }
      for (let size = 1; size <= bytes.length + 1; size++) {
        const streamed = tfproto.readDelimitedStream(Read, reusedChunks(bytes, size));
        for (const messages of [streamed, pushed(size), tfproto.decodeDelimited(Read, bytes)]) {
          const { items, error } = await collectUntilError(messages);
          expect(items).toHaveLength(wanted.frames.length);
          for (const [i, frame] of wanted.frames.entries()) expectValue(items[i], frame);
          expect([error?.code, error?.index]).toEqual([wanted.error, wanted.error && items.length]);
        }
      }
    },
    async write() {
      const message = load("input");
      const out = memorySink();
      await tfproto.writeDelimitedTo(T, message, out.sink);
      await tfproto.writeDelimitedStream(T, [message], out.sink);
      expect(toHex(out.bytes())).toBe(wanted.framed + wanted.framed);
      expect(toHex(tfproto.encodeLengthDelimited(T, message))).toBe(wanted.framed);
      expect(tfproto.encodedLength(T, message)).toBe(wanted.size);
    },
    mergeBytes: () => mergeWith(tfproto.mergeFromBinary),
    mergeDelimited: () => mergeWith(tfproto.mergeLengthDelimited),
    mergeMessage: () => expectValue(tfproto.merge(T, load("target"), load("source"))),
    cloneFrom: () => expectValue(tfproto.cloneFrom(T, load("target"), load("source"))),
    mergeSelf() {
      const message = load("target");
      expectValue(tfproto.merge(T, message, message));
    },
    clear: () => expectValue(tfproto.clear(T, load("target"))),
    mergeThenMutate: () => thenMutate((source) => tfproto.merge(T, load("target"), source)),
    cloneThenMutate() {
      thenMutate((source) => T.clone(source));
      thenMutate((source) => tfproto.cloneFrom(T, load("target"), source));
    },
    equals() {
      const [a, b] = [load("a"), load("b")];
      expect([T.equals(a, b), T.equals(b, a)]).toEqual([wanted.equal, wanted.equal]);
      if (wanted.equal) expect(tfproto.hashCode(T, a)).toBe(tfproto.hashCode(T, b));
    },
  }[vector.op]();
}

test("there are 167 cases", () => expect(cases).toHaveLength(167));

describe.each(["full", "mini", "dynamic"])("%s classes", (kind) => {
  test.each(cases)("$name", async (vector) => {
    const classes = await everyClassFor(vector.type);
    for (const bytesOf of [fromHex, inBuffer]) await run(classes[kind], classes.full, vector, bytesOf);
  });
});

describe("decode classes", () => {
  const reading = cases.filter(({ op }) => ["decode", "decodeThenOverwrite", "readOne", "readAll"].includes(op));
  test.each(reading)("$name", async (vector) => {
    const { full, decode } = await everyClassFor(vector.type);
    await run(full, full, vector, inBuffer, decode);
  });
});
