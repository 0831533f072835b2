import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { Readable } from "node:stream";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { parseFrom, writeTo } from "tfproto";
import { readModel } from "tfproto/graph";
import { OpMetadata } from "tfproto/mini/xla";
import { openFile, openShards } from "tfproto/node";
import { buildIndex, readRecordAt, readRecords } from "tfproto/tfrecord";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  collect,
  concat,
  fixture,
  fixtureFiles,
  fixturePath,
  noise,
  pause,
  reusedChunks,
  sha256,
} from "../support/helpers.js";
import { recordFile } from "../support/records.js";
import { tempDir } from "../support/temp-dir.js";

const examples = fixture("tfrecord/examples.tfrecord");
const foreign = (bytes) => runInNewContext("new Uint8Array(bytes)", { bytes });
const asyncChunks = () => Readable.from([examples]).iterator({ destroyOnReturn: false });

describe("whatever the types allow is read", () => {
  test.each([
    ["a Node stream's iterator", asyncChunks],
    [
      "an async iterable with members like a Blob's",
      () => ({ stream: 1, size: 1, ok: false, [Symbol.asyncIterator]: asyncChunks }),
    ],
    ["an array from another realm", () => foreign(examples)],
    ["gzip in a buffer from another realm", () => foreign(gzipSync(examples)).buffer],
    ["a view of shared memory", () => Object.assign(new Uint8Array(new SharedArrayBuffer(examples.length)), examples)],
    ["a promise", async () => new Response(examples)],
    ["a named promise", () => ({ name: "a", source: Promise.resolve(examples) })],
    [
      "a size and promised slices",
      () => ({ size: examples.length, slice: async (...range) => examples.slice(...range) }),
    ],
    ["a set of files", () => new Set([new Blob([examples.subarray(0, 84)]), new Blob([examples.subarray(84)])])],
  ])("%s", async (_, open) => {
    expect(await collect(readRecords(open()))).toHaveLength(20);
  });

  test.each([
    ["a set of files", () => new Set(fixtureFiles("graphs/saved_model"))],
    ["an iterator of files", () => fixtureFiles("graphs/saved_model").values()],
    ["a generator of reused chunks", () => reusedChunks(fixture("graphs/saved_model/saved_model.pb"), 1000)],
  ])("a model in %s", async (_, open) => {
    expect((await readModel(open())).message.$typeName).toBe("tensorflow.SavedModel");
  });
});

test("a careless argument is named", async () => {
  const shards = openShards(fixturePath("tfrecord/examples.tfrecord"));
  await expect(collect(readRecords(shards))).rejects.toThrow(/await it first/);
  await expect(collect(readRecords([undefined]))).rejects.toThrow(/got undefined/);
  await expect(readRecordAt(examples, "0 84\n", 0)).rejects.toThrow(/parseIndex/);
  await expect(collect(readRecords([examples, gzipSync(examples)]))).rejects.toThrow(/gzip file .* at byte 1680/);
});

test("a promised source is released when it comes, if the reader was stopped before", async () => {
  const cancel = vi.fn();
  const stop = new AbortController();
  const late = pause(10).then(() => new ReadableStream({ cancel }));
  const reading = collect(readRecords(late, { signal: stop.signal }));
  stop.abort(new Error("stopped"));
  await expect(reading).rejects.toThrow("stopped");
  await vi.waitFor(() => expect(cancel).toHaveBeenCalledOnce());
});

test("a socket that was read to its end can still be written to", async () => {
  const server = createServer({ allowHalfOpen: true }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const client = connect(server.address().port, "127.0.0.1").end(
    OpMetadata.toBinary(OpMetadata.create({ opName: "ping" })),
  );
  const [socket] = await once(server, "connection");
  const { opName } = await parseFrom(OpMetadata, socket);
  await writeTo(OpMetadata, OpMetadata.create({ opName: `${opName} pong` }), socket);
  socket.end();
  expect((await parseFrom(OpMetadata, client)).opName).toBe("ping pong");
});

describe("a slice", () => {
  test("may include its end, as HTTP's ranges do", async () => {
    const slice = (start, end) => examples.slice(start, end + 1);
    expect(await readRecordAt({ slice }, await buildIndex(examples), 1)).toEqual(examples.slice(96, 164));
  });

  test("with an error status is never data", async () => {
    const slice = async () => new Response("gone", { status: 416 });
    await expect(readRecordAt({ slice }, await buildIndex(examples), 1)).rejects.toThrow(/status 416/);
  });
});

describe("a file that is longer than the reused buffers", async () => {
  const payloads = Array.from({ length: 24 }, (_, i) => noise(100_000 + 4001 * i, i));
  const bytes = await recordFile(payloads);
  const onDisk = () => {
    const path = join(tempDir(), "large.tfrecord");
    writeFileSync(path, bytes);
    return openFile(path);
  };

  test("gives records that the caller may keep or transfer", async () => {
    const kept = [];
    for await (const payload of readRecords(onDisk())) {
      kept.push(kept.length % 2 ? payload : structuredClone(payload, { transfer: [payload.buffer] }));
    }
    expect(kept.map(sha256)).toEqual(payloads.map(sha256));
  });

  test("gives chunks that the caller may keep", async () => {
    expect(sha256(concat(...(await collect(onDisk()))))).toBe(sha256(bytes));
  });
});
