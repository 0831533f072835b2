import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { Writable } from "node:stream";
import { gunzipSync } from "node:zlib";
import { writeDelimitedStream, writeDelimitedTo } from "tfproto";
import { OpMetadata } from "tfproto/mini/xla";
import { RecordWriter } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { writeBatched } from "../../src/io/batch-writer.js";
import { concat, memorySink, noise, pause, toHex, utf8 } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

const message = OpMetadata.create({ opType: "A" });
const unopenable = () => createWriteStream(join(tempDir(), "missing", "file"));

async function* late(messages) {
  await pause(20);
  yield* messages;
}

test.each([
  ["a late message", (sink) => writeDelimitedStream(OpMetadata, late([message]), sink)],
  ["a late end", (sink) => writeDelimitedStream(OpMetadata, late([]), sink)],
  ["no message", (sink) => writeDelimitedStream(OpMetadata, [], sink)],
  ["one frame", (sink) => writeDelimitedTo(OpMetadata, message, sink)],
  ["an empty record file", (sink) => new RecordWriter(sink).close()],
])("a file that cannot be opened rejects the writing of %s", async (_, write) => {
  await expect(write(unopenable())).rejects.toMatchObject({ code: "ENOENT" });
  // An error event that nothing heard would fail the run now.
  await pause();
});

test("a failed WritableStream rejects, even with nothing to write", async () => {
  const sink = new WritableStream({ start: (controller) => controller.error(new Error("gone")) });
  await expect(writeDelimitedStream(OpMetadata, [], sink)).rejects.toThrow("gone");
});

test("after one failed chunk a record writer writes no other, and every call rejects", async () => {
  let calls = 0;
  const sink = new Writable({ autoDestroy: false, write: (_, __, done) => done(new Error(`fault ${++calls}`)) });
  const writer = new RecordWriter(sink);
  await expect(writer.write(noise(1e5))).rejects.toThrow("fault 1");
  await expect(writer.write(noise(1))).rejects.toThrow("fault 1");
  await expect(writer.close()).rejects.toThrow("fault 1");
  expect(calls).toBe(1);
});

test("a flush reaches a Node stream without waiting for a turn of the event loop", () => {
  const chunks = [];
  const writer = new RecordWriter(new Writable({ write: (chunk, _, done) => done(void chunks.push(chunk)) }));
  for (let count = 1; count <= 20; count++) {
    writer.write(Uint8Array.of(count));
    writer.flush();
    expect(chunks).toHaveLength(count);
  }
});

test("a CompressionStream's writable is a sink", async () => {
  const { readable, writable } = new CompressionStream("gzip");
  const compressed = new Response(readable).arrayBuffer();
  await writeDelimitedStream(OpMetadata, [message, message], writable);
  await writable.close();
  expect(toHex(gunzipSync(await compressed))).toBe("030a0141030a0141");
});

test("text and bytes of any size keep their order in a batch", async () => {
  const items = ["é€😀", noise(3), "€".repeat(7e4), "", noise(7e4), "€".repeat(6e4), "end"];
  const out = memorySink();
  await writeBatched(out.sink, async (writer) => {
    for (const item of items) await writer.write(item);
  });
  expect(toHex(out.bytes())).toBe(toHex(concat(...items.map((item) => (item.trim ? utf8(item) : item)))));
  expect(out.closed).toBe(false);
});
