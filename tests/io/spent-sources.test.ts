import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import { ByteInput, parseDelimitedFrom, parseFrom, readDelimitedStream } from "tfproto";
import { OpMetadata } from "tfproto/mini/xla";
import { openFile } from "tfproto/node";
import { readRecords } from "tfproto/tfrecord";
import { describe, expect, test } from "vitest";
import { collect, fixture, fixturePath } from "../support/helpers.js";

const name = "tfrecord/examples.tfrecord";
const examples = fixture(name);
const SPENT = /already been read/;

async function* generated() {
  yield examples;
}

describe.each([
  ["a web stream", () => new Blob([examples]).stream()],
  ["a Node stream", () => createReadStream(fixturePath(name))],
  ["a generator", generated],
  ["an iterator", () => [examples].values()],
  ["a response", () => new Response(examples)],
  ["a promise of a stream", async () => new Blob([examples]).stream()],
  ["a named stream", () => ({ name, source: Readable.from([examples]) })],
])("%s", (_, open) => {
  test("is an error in a second epoch", async () => {
    const source = open();
    expect(await collect(readRecords(source))).toHaveLength(20);
    await expect(collect(readRecords(source))).rejects.toThrow(SPENT);
  });

  test("is an error after a reader has left it early", async () => {
    const source = open();
    for await (const _ of readRecords(source)) break;
    await expect(parseFrom(OpMetadata, source)).rejects.toThrow(SPENT);
  });
});

test("a Node stream that other code has read to its end is an error", async () => {
  const stream = Readable.from([examples]);
  await stream.toArray();
  await expect(collect(readRecords(stream))).rejects.toThrow(SPENT);
});

test.each([
  ["bytes", examples],
  ["an array of chunks", [examples]],
  ["a Blob", new Blob([examples])],
  ["a file", openFile(fixturePath(name))],
  ["an iterable that starts again", { [Symbol.asyncIterator]: generated }],
])("%s can be read again", async (_, source) => {
  for (let epoch = 0; epoch < 2; epoch++) expect(await collect(readRecords(source))).toHaveLength(20);
});

test("a ByteInput serves one reader to its end, and then only gives null for a frame", async () => {
  const input = new ByteInput(Uint8Array.of(0));
  expect(await parseDelimitedFrom(OpMetadata, input)).not.toBeNull();
  expect(await collect(readDelimitedStream(OpMetadata, input))).toEqual([]);
  await expect(collect(readDelimitedStream(OpMetadata, input))).rejects.toThrow(SPENT);
  await expect(parseFrom(OpMetadata, input)).rejects.toThrow(SPENT);
  await expect(collect(input)).rejects.toThrow(SPENT);
  expect(await parseDelimitedFrom(OpMetadata, input)).toBeNull();
});
