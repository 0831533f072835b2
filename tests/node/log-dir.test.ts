import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { createEventWriter, followLogDir, readLogDir } from "tfproto/node";
import { describe, expect, test, vi } from "vitest";
import { collect, fixtureFiles, fixtureJson, fixturePath, listening, pause, root } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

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

  test("a damaged log is an error, unless onWarning accepts the loss", async () => {
    const dir = tempDir();
    const [{ name, source }] = fixtureFiles("events/logdir/restart");
    writeFileSync(join(dir, name), source.with(-1, ~source.at(-1)));
    const loss = { code: "unreadable-file", file: name };
    await expect(collect(readLogDir(dir))).rejects.toMatchObject(loss);
    await expect(collect(followLogDir(dir))).rejects.toMatchObject(loss);
    const options = listening();
    expect(await collect(readLogDir(dir, options))).toHaveLength(7);
    expect(options.warnings).toMatchObject([{ ...loss, isLoss: true }]);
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
    writeFileSync(older, first.with(100, ~first[100]), { flag: "r+" });
    await until(13);
    mkdirSync(join(dir, "old"));
    writeFileSync(join(dir, "old/tmp"), gzipSync(second));
    symlinkSync("tmp", join(dir, "old/events.out.tfevents.gz"));
    await until(18);
    // The link goes first, so that it never leads nowhere.
    rmSync(join(dir, "old/events.out.tfevents.gz"));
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
