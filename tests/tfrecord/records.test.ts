import { Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync, inflateSync } from "node:zlib";
import { ByteInput } from "tfproto";
import { Example } from "tfproto/mini/tensorflow";
import { readRecordAt as readRecordAtPath } from "tfproto/node";
import {
  buildIndex,
  formatIndex,
  parseIndex,
  RecordDecoder,
  RecordWriter,
  readMessages,
  readRecordAt,
  readRecords,
} from "tfproto/tfrecord";
import { describe, expect, test, vi } from "vitest";
import {
  collect,
  collectUntilError,
  concat,
  fixture,
  fixtureJson,
  fixtureNames,
  fixturePath,
  fromHex,
  listening,
  memorySink,
  noise,
  pause,
  reusedChunks,
  sha256,
  thrownBy,
  toHex,
  utf8,
} from "../support/helpers.js";
import { recordFile } from "../support/records.js";

const files = fixtureNames("tfrecord").filter((name) => !name.endsWith(".json"));
const examples = fixture("tfrecord/examples.tfrecord");
const payloads = await collect(readRecords(examples));
const hexPayloads = payloads.map(toHex);
const gzipped = fixture("tfrecord/examples.tfrecord.gz");
const flipped = (bytes, at) => bytes.map((byte, i) => (i === at ? byte ^ 0x40 : byte));

describe("reading", () => {
  test.each(files)("%s gives TensorFlow's records, at any chunk size", async (name) => {
    const expected = fixtureJson(`tfrecord/${name}.expected.json`);
    const code = name.startsWith("damaged") ? (name.includes("crc") ? "bad-checksum" : "truncated") : undefined;
    for (const size of [1, 13, 1 << 20]) {
      const { items, error } = await collectUntilError(
        readRecords({ name, source: reusedChunks(fixture(`tfrecord/${name}`), size) }),
      );
      expect(items.map(sha256)).toEqual(expected.records.map((record) => record.sha256));
      expect(error?.code).toBe(code);
      if (code) expect(error).toMatchObject({ file: name, index: items.length, offset: 84 * items.length });
    }
  });

  test("a file cut anywhere but between records is truncated", async () => {
    for (const [bytes, isWhole] of [
      [examples.subarray(0, 168), (cut) => cut % 84 === 0],
      [gzipped, (cut) => cut === 0],
      [fixture("tfrecord/examples.tfrecord.zz"), (cut) => cut === 0],
    ]) {
      // Each byte of the header and the trailer, and every seventh between them.
      for (let cut = 0; cut < bytes.length; cut += cut < 14 || cut > bytes.length - 20 ? 1 : 7) {
        const { items, error } = await collectUntilError(readRecords(bytes.subarray(0, cut)));
        expect(error?.code, `cut at ${cut}`).toBe(isWhole(cut) ? undefined : "truncated");
        expect(items.map(toHex)).toEqual(hexPayloads.slice(0, items.length));
      }
    }
  });

  test.each([559_903, 40_056])("a valid header wins over magic bytes: a first record of %i bytes", async (size) => {
    const file = await recordFile([new Uint8Array(size)]);
    expect(toHex(file)).toMatch(/^(1f8b0800|789c)/);
    expect((await collect(readRecords(file)))[0]).toHaveLength(size);
  });

  test("a forced compression is obeyed", async () => {
    expect(await collect(readRecords(gzipped, { compression: "gzip" }))).toEqual(payloads);
    await expect(collect(readRecords(gzipped, { compression: "none" }))).rejects.toThrow(/looks like gzip/);
    await expect(collect(readRecords(examples, { compression: "zlib" }))).rejects.toMatchObject({
      code: "bad-checksum",
    });
    await expect(collect(readRecords(examples, { compression: "GZIP" }))).rejects.toThrow(
      /must be "none", "gzip" or "zlib"/,
    );
  });

  test("a header's claim is judged before its payload arrives, and verify: false skips only the payload's check", async () => {
    await expect(collect(readRecords(examples.subarray(0, 12), { maxMessageBytes: 67 }))).rejects.toMatchObject({
      code: "too-large",
    });
    expect(
      await collect(readRecords(fixture("tfrecord/damaged/bad_data_crc.tfrecord"), { verify: false })),
    ).toHaveLength(20);
    await expect(
      collect(readRecords(fixture("tfrecord/damaged/bad_length_crc.tfrecord"), { verify: false })),
    ).rejects.toThrow();
  });

  test("a payload that is no such message is located", async () => {
    const { items, error } = await collectUntilError(
      readMessages(Example, concat(examples, await recordFile([fromHex("0a05")]))),
    );
    expect([items.length, error.code, error.index, error.offset]).toEqual([20, "malformed", 20, examples.length + 13]);
  });

  test.each([
    ["plain", examples],
    ["gzip", gzipped],
  ])("a break or an abort releases a %s source", async (_, bytes) => {
    const cancel = vi.fn();
    const stalling = () => new ReadableStream({ start: (controller) => controller.enqueue(bytes), cancel });
    for await (const _ of readRecords(stalling())) break;
    await expect(collect(readRecords(stalling(), { signal: AbortSignal.timeout(50) }))).rejects.toMatchObject({
      name: "TimeoutError",
    });
    expect(cancel).toHaveBeenCalledTimes(2);
  });

  test("overlapping reads keep their order", async () => {
    const reader = readRecords(new ByteInput(reusedChunks(gzipped, 50)));
    const results = await Promise.all(payloads.map(() => reader.next()));
    expect(results.map(({ value }) => value)).toEqual(payloads);
  });
});

test("RecordDecoder resumes a growing file, past 4 GiB too", () => {
  const seen = [];
  const start = 5 * 2 ** 30;
  const first = new RecordDecoder((payload) => seen.push(payload), { offset: start });
  first.push(examples.subarray(0, 200));
  expect(first.offset).toBe(start + 168);
  expect(thrownBy(() => first.end())).toMatchObject({ code: "truncated", offset: start + 168 });
  const second = new RecordDecoder((payload) => seen.push(payload), { offset: first.offset });
  second.push(new Uint8Array(examples.subarray(168)).buffer);
  second.end();
  expect([seen, second.offset]).toEqual([payloads, start + examples.length]);
});

describe("recovery", () => {
  async function recover(bytes, size = 29) {
    const options = listening({ recover: true });
    const items = await collect(readRecords(reusedChunks(bytes, size), options));
    return { items: items.map(toHex), skipped: options.warnings.map(({ offset, end }) => [offset, end]) };
  }

  test("damage to any byte of a record costs that record alone", async () => {
    for (let at = 0; at < 168; at++) {
      const lost = Math.floor(at / 84);
      expect(await recover(flipped(examples, at))).toEqual({
        items: hexPayloads.toSpliced(lost, 1),
        skipped: [[84 * lost, 84 * lost + 84]],
      });
    }
  });

  test("lost bytes, inserted bytes and a torn tail", async () => {
    const bytes = concat(
      examples.subarray(0, 110),
      examples.subarray(168, 252),
      noise(1000),
      examples.subarray(252, 400),
    );
    expect(await recover(bytes)).toEqual({
      items: [hexPayloads[0], hexPayloads[2], hexPayloads[3]],
      skipped: [
        [84, 110],
        [194, 1194],
        [1278, 1342],
      ],
    });
  });

  test.each([
    ["two bad payloads", flipped(flipped(examples, 100), 200), "bad-checksum", 2],
    ["a bad last payload", flipped(examples, examples.length - 1), "bad-checksum", 1],
    ["a bad header", flipped(examples, 84), "bad-checksum", undefined],
    ["a bad payload before a bad header", flipped(flipped(examples, 100), 168), "bad-checksum", undefined],
    ["a cut payload", examples.subarray(0, -9), "truncated", undefined],
    ["a cut header", examples.subarray(0, 90), "truncated", undefined],
    ["a cut gzip trailer", gzipped.subarray(0, -1), "truncated", undefined],
  ])("the warning for %s has the error's code, and a count where it is known", async (_, bytes, reason, records) => {
    const options = listening({ recover: true });
    await collect(readRecords(bytes, options));
    expect(options.warnings.map((warning) => [warning.reason, warning.records])).toEqual([[reason, records]]);
    await expect(collect(readRecords(bytes))).rejects.toMatchObject({ code: reason });
  });

  test("a record over the limit is skipped, and the warning names the limit", async () => {
    const file = await recordFile([noise(200), utf8("next")]);
    const options = listening({ recover: true, maxMessageBytes: 100 });
    expect(await collect(readRecords(reusedChunks(file, 29), options))).toEqual([utf8("next")]);
    expect(options.warnings).toMatchObject([
      { reason: "too-large", message: expect.stringMatching(/maxMessageBytes \(100\)/) },
    ]);
  });

  test("records after a header that claims more than the file has", async () => {
    const header = (await recordFile([new Uint8Array(1e6)])).subarray(0, 12);
    expect(await recover(concat(header, examples))).toEqual({ items: hexPayloads, skipped: [[0, 12]] });
  });

  test("records nested in a damaged payload are not taken for the file's", async () => {
    const outer = await recordFile([concat(utf8("x"), examples), utf8("next")]);
    expect((await recover(flipped(outer, 12))).items).toEqual([toHex(utf8("next"))]);
  });

  test("megabytes of valid headers with false claims", async () => {
    // Checking each claim would read 350 GB.
    const header = (await recordFile([new Uint8Array(2_000_001)])).subarray(0, 12);
    const crafted = Buffer.alloc(12 * 350_000, header);
    expect(await recover(concat(crafted, examples), 1 << 16)).toEqual({
      items: hexPayloads,
      skipped: [[0, crafted.length]],
    });
  });

  test("a damaged gzip stream gives what it has, and a warning", async () => {
    const { items, skipped } = await recover(gzipped.subarray(0, 400));
    expect(items.length).toBeGreaterThan(5);
    expect(skipped.length).toBeGreaterThan(0);
  });
});

describe("writing", () => {
  test("gives TensorFlow's bytes, plain or compressed", async () => {
    expect(await recordFile(payloads)).toEqual(examples);
    expect(toHex(await recordFile([new Uint8Array()]))).toBe("000000000000000029039807d8ea82a2");
    expect(toHex(await recordFile([utf8("123456789")]))).toMatch(/e5b08ac7$/);
    expect(concat(gunzipSync(await recordFile(payloads, { compression: "gzip" })))).toEqual(examples);
    expect(concat(inflateSync(await recordFile(payloads, { compression: "zlib" })))).toEqual(examples);
    expect(await collect(readRecords(gzipSync(await recordFile([]))))).toEqual([]);
  });

  test.each(["none", "gzip"])("overlapping calls stay whole and in order: %s", async (compression) => {
    const out = memorySink();
    const writer = new RecordWriter(out.sink, { compression });
    const reused = new Uint8Array(30_000);
    const writes = Array.from({ length: 20 }, (_, i) => (i % 7 === 6 ? writer.flush() : writer.write(reused.fill(i))));
    await Promise.all([...writes, writer.close(), writer.close()]);
    const read = await collect(readRecords(out.bytes()));
    expect(read.map((payload) => payload[29_999])).toEqual([...Array(20).keys()].filter((i) => i % 7 !== 6));
    expect(out.closed).toBe(true);
    await expect(writer.write(reused)).rejects.toThrow("closed");
  });

  test("waits for a stalled sink, and rejects every call once it fails", async () => {
    const sink = new Writable({ write() {} });
    const writer = new RecordWriter(sink);
    const large = writer.write(new Uint8Array(1e5));
    expect(await Promise.race([large, pause(20).then(() => "waiting")])).toBe("waiting");
    sink.destroy(new Error("disk full"));
    for (const call of [
      () => large,
      () => writer.write(new Uint8Array(1)),
      () => writer.flush(),
      () => writer.close(),
    ]) {
      await expect(call()).rejects.toThrow("disk full");
    }
  });
});

describe("index", () => {
  test("lists offsets and sizes as DALI does, and finds any record", async () => {
    const index = await buildIndex(fixture("tfrecord/empty_record.tfrecord"));
    expect(formatIndex(index)).toBe("0 21\n21 16\n37 21\n58 16\n");
    const blob = new Blob([examples]);
    const entries = await buildIndex(blob);
    const slice = vi.spyOn(blob, "slice");
    expect(await readRecordAt(blob, entries, 7)).toEqual(payloads[7]);
    expect(slice.mock.calls).toEqual([[7 * 84, 8 * 84]]);
  });

  test("takes a file URL, and slices that are promised", async () => {
    const index = await buildIndex(examples);
    const url = pathToFileURL(fixturePath("tfrecord/examples.tfrecord"));
    expect(await readRecordAtPath(url, index, 3)).toEqual(payloads[3]);
    const slice = async (start, end) => new Response(examples.slice(start, end), { status: 206 });
    expect(await readRecordAt({ slice }, index, 3)).toEqual(payloads[3]);
    await expect(readRecordAt({ slice: async () => new Response(examples) }, index, 3)).rejects.toThrow(/Range header/);
  });

  test("reads the text as users save it, and names a bad line", () => {
    expect(parseIndex("\uFEFF0 21\r\n\r\n 5000000000\t16 \r")).toEqual([
      { offset: 0, size: 21 },
      { offset: 5e9, size: 16 },
    ]);
    for (const line of ["21", "21 16 3", "21,16", "-1 16", "21 1", "1e3 16", "99999999999999999999 16"]) {
      expect(() => parseIndex(`0 21\n\n${line}`)).toThrow(/line 3 of the index/);
    }
  });

  test("refuses a compressed file, a path, and an index of another file", async () => {
    const blob = new Blob([examples]);
    await expect(buildIndex(gzipped)).rejects.toThrow(/uncompressed/);
    await expect(readRecordAt(new Blob([gzipped]), [{ offset: 84, size: 84 }], 0)).rejects.toThrow(/this one is gzip/);
    await expect(readRecordAt(fixturePath("x"), [], 0)).rejects.toThrow(/tfproto\/node/);
    await expect(readRecordAt(blob, [], 0)).rejects.toThrow(
      new RangeError("there is no record 0: the index has 0 records"),
    );
    await expect(readRecordAt(blob, [], "0")).rejects.toThrow("must be a whole number, got the string 0");
    await expect(readRecordAt(blob, buildIndex(blob), 0)).rejects.toThrow(/expected an index.* got Promise/);
    for (const [offset, size, code] of [
      [1, 84, "bad-checksum"],
      [0, 90, "malformed"],
      [0, 80, "truncated"],
      [9999, 84, "truncated"],
      [0, 2 ** 40, "too-large"],
    ]) {
      await expect(readRecordAt(blob, [{ offset, size }], 0)).rejects.toMatchObject({ code, offset, index: 0 });
    }
  });
});
