import { createReadStream } from "node:fs";
import { Example } from "tfproto/decode/tensorflow";
import { openFile } from "tfproto/node";
import { fromExample, readMessages, readRecords } from "tfproto/tfrecord";
import { describe, expect, test, vi } from "vitest";
import { collect, collectUntilError, concat, fixture, fixturePath, fromHex, pause } from "../support/helpers.js";
import { recordFile } from "../support/records.js";

const range = (count, from = 0) => Array.from({ length: count }, (_, i) => from + i);
const shardOf = async (numbers) => new Blob([await recordFile(numbers.map((number) => Uint8Array.of(number)))]);
const numbersIn = async (source, options) => (await collect(readRecords(source, options))).map(([number]) => number);
const sorted = (numbers) => numbers.toSorted((a, b) => a - b);
const shards = [await shardOf(range(50)), await shardOf([]), await shardOf(range(50, 50))];
const examples = fixture("tfrecord/examples.tfrecord");

describe("an array of files", () => {
  test("is read in its order, each file with its own compression", async () => {
    expect(await numbersIn(shards.toReversed())).toEqual([...range(50, 50), ...range(50)]);
    const files = ["", ".gz", ".zz"].map((suffix) => openFile(fixturePath(`tfrecord/examples.tfrecord${suffix}`)));
    const ids = (await collect(readMessages(Example, files))).map((example) => Number(fromExample(example).id[0]));
    expect(ids).toEqual([...range(20), ...range(20), ...range(20)]);
  });

  test("an array of bytes is still the chunks of one file", async () => {
    expect(await collect(readRecords([examples.subarray(0, 30), examples.subarray(30)]))).toHaveLength(20);
    expect(await collect(readRecords([]))).toEqual([]);
  });

  test.each([
    [new File([examples.subarray(0, 100)], "cut"), "cut"],
    [new Blob([examples.subarray(0, 100)]), "files[1]"],
  ])("an error names the shard, and counts within it: %#", async (cut, file) => {
    const { items, error } = await collectUntilError(readRecords([shards[0], cut, shards[2]]));
    expect(items).toHaveLength(51);
    expect(error).toMatchObject({ code: "truncated", file, index: 1, offset: 84 });
  });

  test.each([
    [() => Promise.reject(new Error("offline")), /offline/],
    [() => createReadStream(fixturePath("missing")), /ENOENT/],
  ])("a file that fails early does so in its turn: %#", async (open, message) => {
    const { items, error } = await collectUntilError(readRecords([pause(20).then(() => shards[0]), open()]));
    expect([items.length, error.message]).toEqual([50, expect.stringMatching(message)]);
  });

  test("a break releases the files that were not reached", async () => {
    const cancel = vi.fn();
    for await (const _ of readRecords([shards[0], new ReadableStream({ cancel })])) break;
    expect(cancel).toHaveBeenCalledOnce();
  });

  test("paths are refused", async () => {
    await expect(collect(readRecords(["a.tfrecord"]))).rejects.toThrow("openFile(path), got the string a.tfrecord");
  });

  test("a list inside the list is refused", async () => {
    await expect(collect(readRecords([shards, shards]))).rejects.toThrow("files[0] is itself a list of files");
  });
});

describe("a shuffle buffer", () => {
  test("gives each record once, mixes shards, and draws only from what it holds", async () => {
    const order = await numbersIn(shards, { shuffle: { buffer: 10, seed: 0 } });
    expect(sorted(order)).toEqual(range(100));
    expect(order.every((number, place) => number < place + 10)).toBe(true);
    expect(order.slice(0, 50).some((number) => number >= 50)).toBe(true);
    expect(await numbersIn(shards, { shuffle: { buffer: 1 } })).toEqual(range(100));
  });

  test("repeats its order for a seed, and only then", async () => {
    const orders = [];
    for (const seed of [7, 7, 8, undefined, undefined]) {
      orders.push(`${await numbersIn(shards, { shuffle: { buffer: Infinity, seed } })}`);
    }
    expect([orders[0], new Set(orders).size]).toEqual([orders[1], 4]);
  });

  test("makes every order as likely as the others, over neighbouring seeds", async () => {
    const bytes = await (await shardOf(range(3))).arrayBuffer();
    const counts = {};
    for (const seed of range(600)) {
      const order = await numbersIn(bytes, { shuffle: { buffer: 3, seed } });
      counts[order] = (counts[order] ?? 0) + 1;
    }
    // One in a thousand fair trials passes 20.5, with five degrees of freedom.
    const chiSquared = Object.values(counts).reduce((sum, count) => sum + (count - 100) ** 2 / 100, 0);
    expect(chiSquared).toBeLessThan(20.5);
  });

  test("gives what it holds before a fault's error, but not after an abort", async () => {
    const cut = await collectUntilError(readRecords(examples.subarray(0, -1), { shuffle: { buffer: 99 } }));
    expect([cut.items.length, cut.error.code]).toEqual([19, "truncated"]);
    const stop = new AbortController();
    const reader = readRecords(examples, { shuffle: { buffer: 99 }, signal: stop.signal });
    await reader.next();
    stop.abort(new Error("stopped"));
    await expect(reader.next()).rejects.toThrow("stopped");
  });

  test("keeps the place of a payload that is no such message", async () => {
    const bad = { name: "bad", source: concat(examples, await recordFile([fromHex("0a05")])) };
    const { error } = await collectUntilError(readMessages(Example, [bad, examples], { shuffle: { buffer: 30 } }));
    expect(error).toMatchObject({ code: "malformed", file: "bad", index: 20, offset: examples.length + 13 });
  });

  test.each([true, 100, { buffer: 0 }, { buffer: 1.5 }, { buffer: "9" }, { buffer: 9, seed: 2 ** 32 }])(
    "refuses %j",
    async (shuffle) => {
      await expect(numbersIn(shards, { shuffle })).rejects.toThrow(RangeError);
    },
  );
});
