import { constants, deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { concat, fixture, fromHex, utf8 } from "../support/helpers.js";
import { flipBit, outcome, readers } from "../support/inflaters.js";

const examples = fixture("tfrecord/examples.tfrecord");
const gzipped = fixture("tfrecord/examples.tfrecord.gz");
const deflated = fixture("tfrecord/examples.tfrecord.zz");
const unfinished = gzipSync(examples, { finishFlush: constants.Z_SYNC_FLUSH });
const padding = new Uint8Array(99);

describe.each(Object.entries(readers))("the %s inflater", (_, read) => {
  test.each([
    ["two gzip members", concat(gzipped, gzipped), 40],
    ["two zlib streams", concat(deflated, deflated), 40],
    ["zeros between members and after them", concat(gzipped, padding, gzipped, padding), 40],
    ["an empty gzip file", gzipSync(""), 0],
    ["an empty zlib file", deflateSync(""), 0],
    ["an empty zlib shard that TensorFlow flushed", fromHex("789c020c0000000001"), 0],
    ["stray bytes after gzip", concat(gzipped, utf8("other bytes follow")), 20, "followed by bytes that are not gzip"],
    ["stray bytes after zlib", concat(deflated, utf8("other bytes follow")), 20, "followed by bytes that are not zlib"],
    ["a line break after gzip", concat(gzipped, utf8("\n")), 20, "followed by bytes that are not gzip"],
    ["a line break after padding", concat(gzipped, padding, utf8("\n")), 20, "followed by bytes that are not gzip"],
    ["one stray byte after zlib", concat(deflated, utf8(">")), 20, "followed by bytes that are not zlib"],
    ["a second member that is cut after a byte", concat(gzipped, gzipped.subarray(0, 1)), 20, "cut short"],
    ["a second stream that is cut after a byte", concat(deflated, deflated.subarray(0, 1)), 20, "cut short"],
    ["a trailer that lacks only its last zero", gzipped.subarray(0, -1), 20, "cut short"],
    ["a wrong checksum", flipBit(gzipped, gzipped.length - 6, 0), 20, "damaged (incorrect data check)"],
    ["a block of no known type", concat(unfinished, fromHex("07")), 20, "damaged (invalid block type)"],
    ["a cut trailer", gzipped.subarray(0, -3), 20, "cut short"],
  ])("%s", async (_, bytes, count, fault) => {
    const message = fault && expect.stringContaining(fault);
    for (const chunkSize of [bytes.length, 61]) {
      const { records, error } = await outcome(read, bytes, chunkSize);
      expect([records.length, error]).toEqual([count, message]);
    }
    const reread = await outcome((_, options) => read(bytes, options), bytes, bytes.length);
    expect([reread.records.length, reread.error]).toEqual([count, message]);
    const { records, error, warnings } = await outcome(read, bytes, bytes.length, true);
    expect([records.length, error, warnings]).toEqual([count, undefined, fault ? [message] : []]);
  });
});

test("a file that is cut or damaged anywhere gives the same at any chunk size and on both inflaters", async () => {
  const broken = fc
    .tuple(fc.constantFrom(concat(gzipped, gzipped), deflated), fc.nat(), fc.option(fc.nat(7), { freq: 3 }))
    .map(([file, at, bit]) =>
      bit === null ? file.subarray(0, at % file.length) : flipBit(file, at % file.length, bit),
    );
  const property = fc.asyncProperty(
    broken,
    fc.integer({ min: 20, max: 500 }),
    fc.boolean(),
    async (bytes, chunkSize, recover) => {
      const whole = await outcome(readers.node, bytes, 1 << 12, recover);
      for (const read of Object.values(readers)) expect(await outcome(read, bytes, chunkSize, recover)).toEqual(whole);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
