import { createReadStream } from "node:fs";
import { PassThrough, Readable, Writable } from "node:stream";
import * as tfproto from "tfproto";
import { GraphExecutionTrace, NodeDef } from "tfproto/mini/tensorflow";
import { OpMetadata } from "tfproto/mini/xla";
import { describe, expect, test, vi } from "vitest";
import {
  collect,
  collectUntilError,
  concat,
  fixture,
  fixturePath,
  fromHex,
  memorySink,
  pause,
  thrownBy,
} from "../support/helpers.js";

const { ByteInput, parseDelimitedFrom, parseFrom, readDelimitedStream, writeDelimitedStream, writeDelimitedTo } =
  tfproto;
const traces = fixture("messages/traces.delimited");
const line = (sourceLine) => OpMetadata.create({ sourceLine });
const frame = (sourceLine) => tfproto.encodeLengthDelimited(OpMetadata, line(sourceLine));
const linesIn = async (bytes) => (await collect(readDelimitedStream(OpMetadata, bytes))).map((op) => op.sourceLine);

/** A stream that gives its chunks and then stalls. */
function stalling(...chunks) {
  const cancel = vi.fn();
  const stream = new ReadableStream({
    start(controller) {
      for (const chunk of chunks) controller.enqueue(chunk);
    },
    cancel,
  });
  return { stream, cancel };
}

describe("sources", () => {
  test.each([
    ["an ArrayBuffer", () => traces.slice().buffer],
    ["a Blob", () => new Blob([traces])],
    ["a Response", () => new Response(traces)],
    ["a ReadableStream", () => Object.assign(new Blob([traces]).stream(), { [Symbol.asyncIterator]: undefined })],
    ["a Node stream", () => createReadStream(fixturePath("messages/traces.delimited"), { highWaterMark: 7 })],
    ["a named source", () => ({ name: "a", source: [traces] })],
    ["a ByteInput", () => new ByteInput(traces)],
  ])("%s", async (_, open) => {
    expect(await collect(readDelimitedStream(GraphExecutionTrace, open()))).toHaveLength(18);
  });

  test.each([
    [() => "traces.delimited", /expected a source of bytes, such as .*, got the string/],
    [() => [1, 2], /expected a Uint8Array, got the number 1/],
    [() => Readable.from(["text"]), /no text encoding/],
    [() => new Response(traces, { status: 404 }), "the response has the HTTP status 404"],
    [() => createReadStream(fixturePath("missing")), /ENOENT/],
  ])("a bad source is named: %#", async (open, message) => {
    await expect(collect(readDelimitedStream(OpMetadata, open()))).rejects.toThrow(message);
  });

  test("a frame over the limit is refused with its size, the limit and the option", async () => {
    const frames = readDelimitedStream(OpMetadata, frame(1), { maxMessageBytes: 1 });
    await expect(collect(frames)).rejects.toThrow("a frame of 2 bytes exceeds maxMessageBytes (1), at byte 0");
  });

  test("an error has the file, the frame and the offset in the whole input", async () => {
    const source = { name: "ops.delimited", source: [frame(1), frame(2), fromHex("030a01ff")] };
    const { items, error } = await collectUntilError(readDelimitedStream(OpMetadata, source));
    expect(items).toHaveLength(2);
    expect(error).toMatchObject({ file: "ops.delimited", index: 2, offset: 9, path: "xla.OpMetadata.op_type" });
  });

  test("a break, an error and an abort each release the source", async () => {
    const broken = stalling(frame(1), frame(2));
    for await (const _ of readDelimitedStream(OpMetadata, broken.stream)) break;
    const failed = stalling(fromHex("0100"));
    await expect(collect(readDelimitedStream(OpMetadata, failed.stream))).rejects.toThrow(tfproto.DecodeError);
    const aborted = stalling(frame(1));
    const signal = AbortSignal.timeout(5);
    await expect(collect(readDelimitedStream(OpMetadata, aborted.stream, { signal }))).rejects.toMatchObject({
      name: "TimeoutError",
    });
    for (const { stream, cancel } of [broken, failed, aborted])
      expect([cancel.mock.calls.length, stream.locked]).toEqual([1, false]);

    const socket = new PassThrough();
    await expect(parseFrom(OpMetadata, socket, { signal: AbortSignal.timeout(5) })).rejects.toThrow();
    expect(socket.destroyed).toBe(true);
  });

  test("maxMessageBytes refuses a frame before its body arrives", async () => {
    const options = { maxMessageBytes: 4 };
    await expect(readDelimitedStream(OpMetadata, stalling(fromHex("05")).stream, options).next()).rejects.toMatchObject(
      { code: "too-large" },
    );
    await expect(parseFrom(OpMetadata, stalling(new Uint8Array(5)).stream, options)).rejects.toMatchObject({
      code: "too-large",
    });
    expect(await parseFrom(OpMetadata, [fromHex("2001"), fromHex("2002")], options)).toEqual(line(2));
    expect(() => tfproto.decodeLengthDelimited(OpMetadata, frame(1), { maxMessageBytes: 2 ** 31 })).toThrow(RangeError);
  });
});

describe("ByteInput", () => {
  test("a header, then frames of another type", async () => {
    const input = new ByteInput(
      concat(tfproto.encodeLengthDelimited(NodeDef, NodeDef.create({ name: "h" })), frame(1), frame(2)),
    );
    expect((await parseDelimitedFrom(NodeDef, input)).name).toBe("h");
    expect(await linesIn(input)).toEqual([1, 2]);
    expect(await parseDelimitedFrom(NodeDef, input)).toBeNull();
  });

  test("overlapping reads are served in call order, and an error repeats", async () => {
    const input = new ByteInput(
      Readable.from([...concat(frame(1), frame(2), fromHex("0100"), frame(3))].map((byte) => Uint8Array.of(byte))),
    );
    const results = await Promise.allSettled([1, 2, 3, 4].map(() => parseDelimitedFrom(OpMetadata, input)));
    expect(results.map(({ value }) => value?.sourceLine)).toEqual([1, 2, undefined, undefined]);
    expect(results[2].reason.code).toBe("malformed");
    expect(results[3].reason).toBe(results[2].reason);
    await expect(parseFrom(OpMetadata, input)).rejects.toBe(results[2].reason);
  });

  test("close rejects a waiting read", async () => {
    const { stream, cancel } = stalling();
    const input = new ByteInput(stream);
    const read = expect(parseDelimitedFrom(OpMetadata, input)).rejects.toThrow("closed");
    await pause();
    await input.close();
    await read;
    expect(cancel).toHaveBeenCalledOnce();
  });

  test("parseDelimitedFrom refuses a bare source, whose unread bytes it would lose", async () => {
    await expect(parseDelimitedFrom(OpMetadata, frame(1))).rejects.toThrow(/new ByteInput/);
  });
});

test("DelimitedDecoder repeats its error", () => {
  const decoder = new tfproto.DelimitedDecoder(OpMetadata, () => {});
  const error = thrownBy(() => decoder.push(fromHex("0100")));
  expect(thrownBy(() => decoder.push(frame(1)))).toBe(error);
  expect(thrownBy(() => decoder.end())).toBe(error);
});

describe("sinks", () => {
  test("overlapping writes stay whole and in order, and leave the sink open and unlocked", async () => {
    const out = memorySink();
    async function* slow() {
      yield line(2);
      await pause(5);
      yield line(3);
    }
    const changing = line(4);
    const writes = [
      writeDelimitedTo(OpMetadata, line(1), out.sink),
      writeDelimitedStream(OpMetadata, slow(), out.sink),
      writeDelimitedTo(OpMetadata, changing, out.sink),
    ];
    changing.sourceLine = 99;
    await Promise.all(writes);
    expect(await linesIn(out.bytes())).toEqual([1, 2, 3, 4]);
    expect([out.closed, out.sink.locked]).toEqual([false, false]);
  });

  test("a Node stream is left open, with no listener added", async () => {
    const pipe = new PassThrough();
    await tfproto.writeTo(OpMetadata, line(7), pipe);
    expect([pipe.writableEnded, pipe.listenerCount("error"), pipe.listenerCount("close")]).toEqual([false, 0, 0]);
    expect(await parseFrom(OpMetadata, pipe.end())).toEqual(line(7));
  });

  test("a stalled sink stops the producer", async () => {
    let produced = 0;
    function* endless() {
      for (;;) yield line(++produced);
    }
    const sink = new Writable({ write() {} });
    const writing = writeDelimitedStream(OpMetadata, endless(), sink);
    await pause(20);
    expect(produced).toBeLessThan(30_000);
    sink.destroy();
    await expect(writing).rejects.toThrow("closed");
  });

  test("a frame is sent while the producer waits for its answer", async () => {
    const pipe = new PassThrough();
    const input = new ByteInput(pipe);
    async function* conversation() {
      yield line(1);
      yield line((await parseDelimitedFrom(OpMetadata, input)).sourceLine + 1);
    }
    await writeDelimitedStream(OpMetadata, conversation(), pipe);
    expect(await parseDelimitedFrom(OpMetadata, input)).toEqual(line(2));
  });

  test("the frames before a bad message are written", async () => {
    const out = memorySink();
    await expect(writeDelimitedStream(OpMetadata, [line(1), line(0.5)], out.sink)).rejects.toThrow(tfproto.EncodeError);
    expect(await linesIn(out.bytes())).toEqual([1]);
  });

  test("a failing sink rejects", async () => {
    const full = new Error("disk full");
    for (const sink of [
      new Writable({ write: (_, __, done) => done(full) }),
      new WritableStream({ write: () => Promise.reject(full) }),
    ]) {
      await expect(writeDelimitedTo(OpMetadata, line(1), sink)).rejects.toBe(full);
      await expect(writeDelimitedStream(OpMetadata, [line(1)], sink)).rejects.toBe(full);
    }
    await expect(writeDelimitedTo(OpMetadata, line(1), "out.bin")).rejects.toThrow(/expected a sink/);
  });
});
