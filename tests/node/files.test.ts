import {
  chmodSync,
  closeSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createShardedWriter, openDirectory, openFile, openShards, readRecordAt } from "tfproto/node";
import { readRecords } from "tfproto/tfrecord";
import { describe, expect, test } from "vitest";
import { collect, fixturePath, utf8 } from "../support/helpers.js";
import { recordFile } from "../support/records.js";
import { tempDir } from "../support/temp-dir.js";

const namesOf = (files) => files.map(({ name }) => basename(name));

describe("opening", () => {
  test.each(["data@3", "data@3.tfrecord", "data-*.tfrecord"])("%s gives the shards in order", async (pattern) => {
    expect(namesOf(await openShards(fixturePath(`tfrecord/shards/${pattern}`)))).toEqual(
      [0, 1, 2].map((n) => `data-0000${n}-of-00003.tfrecord`),
    );
  });

  test("a missing shard, a glob with no match and a missing file are named", async () => {
    await expect(openShards(fixturePath("tfrecord/shards/data@4"))).rejects.toThrow(/data-00000-of-00004: this shard/);
    await expect(openShards(fixturePath("*.nothing"))).rejects.toThrow(/\*\.nothing: no such file/);
    await expect(collect(readRecords(openFile("missing.tfrecord")))).rejects.toThrow(/missing\.tfrecord/);
  });

  test("a name that looks like a pattern is taken as it is, and links are followed", async () => {
    const dir = tempDir();
    writeFileSync(join(dir, "a[1]@2"), "");
    symlinkSync(fixturePath("events/logdir/tf1"), join(dir, "linked"));
    expect(namesOf(await openShards(join(dir, "a[1]@2")))).toEqual(["a[1]@2"]);
    expect((await openDirectory(dir)).map(({ name }) => name)).toEqual([
      "a[1]@2",
      "linked/events.out.tfevents.1798195935.example",
    ]);
  });

  test("a file URL is a path", async () => {
    expect(
      await collect(readRecords(openFile(new URL("../fixtures/tfrecord/examples.tfrecord", import.meta.url)))),
    ).toHaveLength(20);
  });

  test("a record past 4 GiB is read from a path", async () => {
    const path = join(tempDir(), "sparse");
    const record = await recordFile([utf8("far")]);
    const offset = 2 ** 32 + 5;
    const fd = openSync(path, "w");
    writeSync(fd, record, 0, record.length, offset);
    closeSync(fd);
    expect(await readRecordAt(path, [{ offset, size: record.length }], 0)).toEqual(utf8("far"));
  });
});

describe("sharded writer", () => {
  test("shards get their names only when complete", async () => {
    const dir = join(tempDir(), "new");
    const writer = createShardedWriter(join(dir, "train"), { shards: 3, compression: "gzip", suffix: ".gz" });
    await Promise.all([0, 1, 2, 3].map((n) => writer.write(Uint8Array.of(n))));
    expect(readdirSync(dir).filter((name) => !name.startsWith("."))).toEqual([]);
    await writer.close();
    expect(readdirSync(dir)).toEqual([0, 1, 2].map((n) => `train-0000${n}-of-00003.gz`));
    const shards = await Promise.all(
      (await openShards(join(dir, "train@3"))).map((file) => collect(readRecords(file))),
    );
    expect(shards.map((records) => records.map(([n]) => n))).toEqual([[0, 3], [1], [2]]);
  });

  test.each([
    [{ suffix: ".tfrecord.GZ" }, "1f8b"],
    [{ suffix: ".zlib" }, "789c"],
    [{ suffix: ".gz", compression: "none" }, "0100"],
  ])("with %o a shard starts with %s", async (options, start) => {
    const writer = createShardedWriter(pathToFileURL(join(tempDir(), "a")), { shards: 1, ...options });
    await writer.write(Uint8Array.of(1));
    await writer.close();
    expect(readFileSync(writer.paths[0]).toString("hex", 0, 2)).toBe(start);
  });

  test("a close that fails leaves no new shard, and brings back the old ones", async () => {
    const dir = tempDir();
    writeFileSync(join(dir, "a-00001-of-00004"), "old");
    const writer = createShardedWriter(join(dir, "a"), { shards: 4 });
    mkdirSync(writer.paths[2]);
    await expect(writer.close()).rejects.toThrow("a-00002-of-00004: is a directory");
    expect(readdirSync(dir)).toEqual(["a-00001-of-00004", "a-00002-of-00004"]);
    expect(readFileSync(writer.paths[1], "utf8")).toBe("old");
  });

  test("a shard is written through its links, and keeps its mode", async () => {
    const dir = tempDir();
    const at = (name) => join(dir, name);
    symlinkSync("not-yet", at("a-00000-of-00003"));
    writeFileSync(at("twin"), "longer than the record that replaces it");
    linkSync(at("twin"), at("a-00001-of-00003"));
    writeFileSync(at("a-00002-of-00003"), "");
    chmodSync(at("a-00002-of-00003"), 0o666);
    const writer = createShardedWriter(at("a"), { shards: 3 });
    for (const text of ["x", "y", "z"]) await writer.write(utf8(text));
    await writer.close();
    expect(await collect(readRecords(openFile(at("not-yet"))))).toEqual([utf8("x")]);
    expect(await collect(readRecords(openFile(at("twin"))))).toEqual([utf8("y")]);
    expect(statSync(at("a-00002-of-00003")).mode & 0o777).toBe(0o666);
    expect(readdirSync(dir)).toHaveLength(5);
  });

  test("an unfinished shard that was deleted is an error, and not a shorter shard", async () => {
    const dir = tempDir();
    const writer = createShardedWriter(join(dir, "a"), { shards: 1 });
    await writer.write(new Uint8Array(1e5));
    rmSync(join(dir, readdirSync(dir)[0]));
    await writer.write(new Uint8Array(1));
    await expect(writer.close()).rejects.toThrow("a-00000-of-00001: no such file");
    expect(readdirSync(dir)).toEqual([]);
  });

  test("abort leaves nothing", async () => {
    const dir = tempDir();
    const writer = createShardedWriter(join(dir, "train"), { shards: 2 });
    await writer.write(new Uint8Array(1e5));
    await writer.abort();
    expect(readdirSync(dir)).toEqual([]);
    await expect(writer.close()).rejects.toThrow("aborted");
  });
});
