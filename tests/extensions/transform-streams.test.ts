import { DelimitedDecoderStream, DelimitedEncoderStream, EncodeError } from "tfproto";
import { GraphExecutionTrace } from "tfproto/mini/tensorflow";
import { OpMetadata } from "tfproto/mini/xla";
import { expect, test } from "vitest";
import {
  collect,
  collectUntilError,
  concat,
  fixture,
  fromHex,
  pause,
  reusedChunks,
  toHex,
} from "../support/helpers.js";

/** Three frames, with the source lines 1, 2 and 3. */
const FRAMES = "022001022002022003";
const linesOf = (messages) => messages.map(({ sourceLine }) => sourceLine);

/** A stream that never ends, and records what was asked of it. */
function endless(makeChunk) {
  const state = { pulls: 0 };
  const cancelled = new Promise((cancel) => {
    const pull = (controller) => controller.enqueue(makeChunk(state.pulls++));
    state.stream = new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
  });
  return Object.assign(state, { cancelled });
}

test("a stream of traces is decoded and encoded again byte for byte, through gzip", async () => {
  const bytes = fixture("messages/traces.delimited");
  const copy = new Blob([bytes])
    .stream()
    .pipeThrough(new DelimitedDecoderStream(GraphExecutionTrace))
    .pipeThrough(new DelimitedEncoderStream(GraphExecutionTrace))
    .pipeThrough(new CompressionStream("gzip"))
    .pipeThrough(new DecompressionStream("gzip"));
  expect(concat(...(await collect(copy)))).toEqual(bytes);
});

test.each([1, 2, 4, 100])("a writer may reuse its chunk of %d bytes, even before a slow reader", async (size) => {
  const { readable, writable } = new DelimitedDecoderStream(OpMetadata);
  const messages = [];
  const reading = readable.pipeTo(
    new WritableStream({ write: (message) => pause().then(() => messages.push(message)) }),
  );
  const writer = writable.getWriter();
  for (const chunk of reusedChunks(fromHex(FRAMES), size)) await writer.write(chunk);
  await Promise.all([writer.close(), reading]);
  expect(linesOf(messages)).toEqual([1, 2, 3]);
});

test.each([
  ["0220", "truncated"],
  ["0100", "malformed"],
  ["7f", "too-large"],
])("the whole frames in a chunk come before the fault %s", async (fault, code) => {
  const decoder = new DelimitedDecoderStream(OpMetadata, { maxMessageBytes: 100 });
  const messages = ReadableStream.from([fromHex(FRAMES + fault)]).pipeThrough(decoder);
  await pause();
  const { items, error } = await collectUntilError(messages);
  expect([linesOf(items), error.code, error.index]).toEqual([[1, 2, 3], code, 3]);
});

test("the whole frames come before the source's own error, however slowly they are read", async () => {
  const failure = new Error("the connection dropped");
  function* chunks() {
    yield fromHex(FRAMES);
    throw failure;
  }
  const reader = ReadableStream.from(chunks()).pipeThrough(new DelimitedDecoderStream(OpMetadata)).getReader();
  for (const line of [1, 2, 3]) {
    await pause();
    expect((await reader.read()).value.sourceLine).toBe(line);
  }
  await expect(reader.read()).rejects.toBe(failure);
});

test.each([
  ["decoder", () => new DelimitedDecoderStream(OpMetadata), () => fromHex(FRAMES)],
  ["encoder", () => new DelimitedEncoderStream(OpMetadata), () => OpMetadata.create()],
])("the %s asks for little ahead, and passes a cancel on with its reason", async (_, makePair, makeChunk) => {
  const source = endless(makeChunk);
  const reader = source.stream.pipeThrough(makePair()).getReader();
  await reader.read();
  await pause(10);
  expect(source.pulls).toBeLessThanOrEqual(3);
  await reader.cancel("enough");
  expect(await source.cancelled).toBe("enough");
});

test("a cancel ends a read that waits inside a frame", async () => {
  const { readable, writable } = new DelimitedDecoderStream(OpMetadata);
  const reader = readable.getReader();
  const waiting = reader.read();
  await writable.getWriter().write(fromHex("0220"));
  await reader.cancel();
  expect((await waiting).done).toBe(true);
});

test("a fault cancels the source, with the error as its reason", async () => {
  const source = endless(() => fromHex("0100"));
  const { error } = await collectUntilError(source.stream.pipeThrough(new DelimitedDecoderStream(OpMetadata)));
  expect([error.code, await source.cancelled]).toEqual(["malformed", error]);
});

test("the frames before a refused message come before the error", async () => {
  const messages = [1, 2, 3, 0.5].map((sourceLine) => OpMetadata.create({ sourceLine }));
  const frames = ReadableStream.from(messages).pipeThrough(new DelimitedEncoderStream(OpMetadata));
  await pause();
  const { items, error } = await collectUntilError(frames);
  expect([toHex(concat(...items)), error]).toEqual([FRAMES, expect.any(EncodeError)]);
});
