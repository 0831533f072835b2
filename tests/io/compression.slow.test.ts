import { createHook } from "node:async_hooks";
import { spawnSync } from "node:child_process";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { constants, gzipSync } from "node:zlib";
import fc from "fast-check";
import { openFile } from "tfproto/node";
import { readRecords } from "tfproto/tfrecord";
import { describe, expect, onTestFinished, test } from "vitest";
import { collect, collectUntilError, concat, fixture, fromHex, noise, toHex, utf8 } from "../support/helpers.js";
import { flipBit, outcome, readers } from "../support/inflaters.js";
import { recordFile } from "../support/records.js";
import { tempDir } from "../support/temp-dir.js";

test("a small file, cut or damaged at every byte, gives the same at any chunk size and on both inflaters", async () => {
  for (const file of ["examples.tfrecord.gz", "examples.tfrecord.zz"].map((name) => fixture(`tfrecord/${name}`))) {
    for (let at = 0; at < file.length; at++) {
      for (const bytes of [file.subarray(0, at), flipBit(file, at, at % 8)]) {
        const whole = await outcome(readers.node, bytes, file.length, at % 3 === 0);
        expect(await outcome(readers.node, bytes, 101, at % 3 === 0), `at ${at}`).toEqual(whole);
        expect(await outcome(readers.portable, bytes, 1 + (at % 7), at % 3 === 0), `at ${at}`).toEqual(whole);
      }
    }
  }
});

test("every record that zcat gives comes before the error", async () => {
  const texts = Array.from({ length: 2000 }, (_, i) => utf8(toHex(noise(20, i)).repeat(3)));
  const plain = await recordFile(texts);
  const member = gzipSync(plain);
  const file = concat(member, member);
  const place = fc.oneof(fc.nat(file.length - 1), fc.integer({ min: member.length - 12, max: member.length + 40 }));
  const broken = fc.oneof(
    place.map((at) => file.subarray(0, at)),
    fc.tuple(place, fc.nat(7)).map(([at, bit]) => flipBit(file, at, bit)),
    place.map((at) => concat(file.subarray(0, at), noise(500, at))),
    place.map((at) => file.slice().fill(0xff, at, at + 512)),
  );
  const property = fc.asyncProperty(broken, fc.integer({ min: 1000, max: 70_000 }), async (bytes, chunkSize) => {
    const { stdout, error } = spawnSync("zcat", { input: bytes, maxBuffer: 1 << 26 });
    // It may stop reading at the damage.
    if (error && error.code !== "EPIPE") throw error;
    const expected = (await outcome(readRecords, stdout, 1 << 20)).records;
    const whole = await outcome(readers.node, bytes, file.length);
    expect(whole.records.slice(0, expected.length)).toEqual(expected);
    expect(await outcome(readers.node, bytes, chunkSize)).toEqual(whole);
    expect(await outcome(readers.portable, bytes, chunkSize)).toEqual(whole);
    expect(await outcome((_, options) => readRecords(new Blob([bytes]), options), bytes, chunkSize)).toEqual(whole);
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

describe("a file that is too long for all of it to be kept", async () => {
  const block = await recordFile(Array.from({ length: 1000 }, (_, i) => noise(1000, i)));
  const plain = Buffer.concat(Array(36).fill(block));
  const healthy = gzipSync(plain, { level: 0 });
  const unfinished = gzipSync(plain, { level: 0, finishFlush: constants.Z_SYNC_FLUSH });

  function onDisk(bytes) {
    const path = join(tempDir(), "data.gz");
    writeFileSync(path, bytes);
    return openFile(path);
  }

  test("is inflated once if it is healthy", async () => {
    let inflaters = 0;
    const hook = createHook({
      init(_, type) {
        if (type === "ZLIB") inflaters++;
      },
    }).enable();
    onTestFinished(() => void hook.disable());
    for (const source of [onDisk(healthy), new Blob([healthy]), healthy]) {
      inflaters = 0;
      expect([(await collect(readRecords(source))).length, inflaters]).toEqual([36_000, 1]);
    }
  });

  test.each([
    ["on disk", onDisk],
    ["as a stream", (bytes) => Readable.from([bytes])],
  ])("loses no record to damage, %s", async (_, open) => {
    for (const bytes of [concat(healthy, utf8("stray bytes")), concat(unfinished, fromHex("07"))]) {
      const { items, error } = await collectUntilError(readRecords(open(bytes)));
      expect([items.length, error.code, error.offset]).toEqual([36_000, "bad-checksum", plain.length]);
    }
  });

  test.each([
    ["deleted", rmSync],
    ["replaced", (path) => renameSync(onDisk(gzipSync(block)).path, path)],
  ])("still has its damage reported if it is %s while it is read", async (_, change) => {
    const file = onDisk(concat(unfinished, fromHex("07")));
    const records = readRecords(file);
    await records.next();
    change(file.path);
    expect((await collectUntilError(records)).error.message).toContain("damaged (invalid block type)");
  });
});
