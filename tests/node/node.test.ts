import { spawnSync } from "node:child_process";
import {
  appendFileSync,
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  createEventWriter,
  createShardedWriter,
  followLogDir,
  openDirectory,
  openFile,
  openShards,
  readLogDir,
  readRecordAt,
} from "tfproto/node";
import { readRecords } from "tfproto/tfrecord";
import { describe, expect, test, vi } from "vitest";
import { collect, fixtureFiles, fixtureJson, fixturePath, listening, pause, root, utf8 } from "../support/helpers.js";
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

  test("abort leaves nothing", async () => {
    const dir = tempDir();
    const writer = createShardedWriter(join(dir, "train"), { shards: 2 });
    await writer.write(new Uint8Array(1e5));
    await writer.abort();
    expect(readdirSync(dir)).toEqual([]);
    await expect(writer.close()).rejects.toThrow("aborted");
  });
});

describe("log directories", () => {
  test("readLogDir gives every stored value with its run", async () => {
    const { files } = fixtureJson("events/logdir.expected.json");
    const stored = Object.entries(files).flatMap(([name, { events }]) =>
      events.flatMap(({ values = [] }) => values.map(({ tag }) => `${name.replace(/\/[^/]*$/, "")} ${tag}`)),
    );
    expect(
      (await collect(readLogDir(fixturePath("events/logdir")))).map(({ run, tag }) => `${run} ${tag}`).sort(),
    ).toEqual(stored.sort());
  });

  test("what was flushed survives a killed process", async () => {
    const dir = tempDir();
    const script = `
      import { createEventWriter } from "tfproto/node";
      const writer = createEventWriter(${JSON.stringify(join(dir, "run"))});
      await writer.scalar("loss", 0.5, 7);
      await writer.flush();
      process.kill(process.pid, "SIGKILL");`;
    expect(spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd: root }).signal).toBe("SIGKILL");
    expect(await collect(readLogDir(dir))).toMatchObject([{ run: "run", tag: "loss", step: 7n, value: 0.5 }]);
  });

  test("followLogDir gives each point once, across torn tails, new files and new runs", async () => {
    const dir = tempDir();
    const [first, second] = fixtureFiles("events/logdir/restart").map(({ source }) => source);
    const stop = new AbortController();
    const options = listening({ signal: stop.signal, pollInterval: 5 });
    const seen = [];
    const following = (async () => {
      for await (const { run, value } of followLogDir(dir, options)) seen.push(`${run}:${value}`);
    })();
    const until = (count) => vi.waitFor(() => expect(seen).toHaveLength(count), { timeout: 20_000 });

    const older = join(dir, "events.out.tfevents.1");
    for (let at = 0; at < first.length - 10; at += 37) {
      appendFileSync(older, first.subarray(at, Math.min(at + 37, first.length - 10)));
      await pause(2);
    }
    await until(7);
    writeFileSync(join(dir, "events.out.tfevents.2"), second);
    await until(12);
    // Damage to bytes that were already read would show if they were read again.
    writeFileSync(older, first.with(20, 0), { flag: "r+" });
    await until(13);
    mkdirSync(join(dir, "old"));
    writeFileSync(join(dir, "old/tmp"), gzipSync(second));
    symlinkSync("tmp", join(dir, "old/events.out.tfevents.gz"));
    await until(18);
    rmSync(join(dir, "old"), { recursive: true });
    const writer = createEventWriter(join(dir, "new"));
    await writer.scalar("loss", 42, 0);
    await until(19);
    stop.abort();
    await Promise.all([following, writer.close()]);

    const restarted = [105, 106, 107, 108, 109];
    expect(seen).toEqual([
      ...[0, 1, 2, 3, 4, 5, 6, ...restarted, 7].map((value) => `.:${value}`),
      ...restarted.map((value) => `old:${value}`),
      "new:42",
    ]);
    expect(options.warnings).toEqual([]);
  });
});
