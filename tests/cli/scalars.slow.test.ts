import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { gzipSync } from "node:zlib";
import { createEventWriter } from "tfproto/node";
import { describe, expect, onTestFinished, test } from "vitest";
import { startTfproto, tfproto } from "../support/cli.js";
import { fixtureFiles } from "../support/helpers.js";
import { recordFile } from "../support/records.js";
import { tempDir } from "../support/temp-dir.js";

describe("scalars", () => {
  const runsOf = (args) =>
    tfproto(`scalars ${args} --tag ^loss$ --json`)
      .json()
      .map(({ run }) => run);

  test("names each run by its path when it has several, and reads no file twice", () => {
    expect(runsOf("events/logdir/tf2 events/logdir/tf1 ./events/logdir/tf1/")).toEqual([
      ...Array(3).fill("events/logdir/tf1"),
      ...Array(5).fill("events/logdir/tf2"),
    ]);
  });

  test("takes the files of one folder as one run", () => {
    const paths = fixtureFiles("events/logdir/restart").map(({ name }) => `events/logdir/restart/${name}`);
    expect(runsOf(paths.toReversed().join(" "))).toEqual(Array(13).fill("events/logdir/restart"));
  });

  test("expands a glob of folders or of files, and skips other files that it matches", () => {
    const both = [...Array(3).fill("events/logdir/tf1"), ...Array(5).fill("events/logdir/tf2")];
    expect(runsOf("events/logdir/tf?")).toEqual(both);
    expect(runsOf("events/**/{tf1,tf2}/*tfevents*")).toEqual(both);
    expect(tfproto("scalars events/log* --run ^tf1$")).toMatchObject({
      status: 0,
      err: "",
      out: expect.stringMatching(/loss +3 /),
    });
    expect(tfproto("scalars events/no*")).toMatchObject({
      status: 1,
      err: expect.stringContaining("events/no*: no such"),
    });
  });

  test("names standard input when it has no scalars", () => {
    expect(tfproto("scalars", { input: "" }).err).toBe("tfproto: <stdin>: no scalars\n");
  });

  test("follows a log once, though several paths lead to it", async () => {
    const folder = tempDir();
    const writer = createEventWriter(`${folder}/a`);
    await writer.scalar("loss", 1, 0);
    const child = startTfproto(["scalars", `${folder}/**`, `${folder}/a`, "--follow", "--json"]);
    onTestFinished(() => void child.kill());
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    for (const step of [0, 1, 2]) {
      expect(JSON.parse((await lines.next()).value)).toMatchObject({ run: `${folder}/a`, step: `${step}` });
      await writer.scalar("loss", 1, step + 1);
    }
    await writer.close();
  });

  test("warns of a path with no logs, and of dropped points", () => {
    const { status, err } = tfproto("scalars events/logdir/restart graphs --no-raw");
    expect([status, err]).toEqual([0, expect.stringMatching(/graphs: no event logs.*3 points were dropped/s)]);
  });

  test("follows several folders", async () => {
    const folders = [tempDir(), tempDir()];
    const child = startTfproto(["scalars", ...folders, "--follow", "--json"]);
    onTestFinished(() => void child.kill());
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    await once(child.stderr, "data");
    for (const run of folders) {
      const writer = createEventWriter(run);
      await writer.scalar("loss", 1, 0);
      await writer.close();
      expect(JSON.parse((await lines.next()).value)).toMatchObject({ run });
    }
  });

  test("reads a run whose folder's name is not UTF-8, or says that it cannot", () => {
    const folder = tempDir();
    const [{ name, source }] = fixtureFiles("events/logdir/tf1");
    const run = Buffer.from(`${folder}/caf\xe9`, "latin1");
    mkdirSync(run);
    writeFileSync(Buffer.concat([run, Buffer.from(`/${name}`)]), source);
    const { out, err } = tfproto(["scalars", folder]);
    expect(out + err).toContain("caf");
  });

  test("survives a small gzip of millions of empty values", async () => {
    const values = Buffer.alloc(2 ** 23, Uint8Array.of(0x0a, 0));
    const event = Buffer.concat([Uint8Array.of(0x2a, 0x80, 0x80, 0x80, 4), values]);
    const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=200" };
    expect(tfproto("scalars", { input: gzipSync(await recordFile([event])), env })).toMatchObject({
      status: 1,
      err: expect.stringContaining("exceeds maxDecodedBytes"),
    });
  });
});
