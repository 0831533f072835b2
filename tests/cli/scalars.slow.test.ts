// The commands `profile`, `scalars` and `traces`, from a shell.
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { gunzipSync, gzipSync } from "node:zlib";
import { createEventWriter } from "tfproto/node";
import { describe, expect, onTestFinished, test } from "vitest";
import { startTfproto, tfproto } from "../support/cli.js";
import { fixture, fixtureFiles, fixtureJson, fixturePath } from "../support/helpers.js";
import { withoutDerived } from "../support/profiles.js";
import { recordFile } from "../support/records.js";
import { tempDir } from "../support/temp-dir.js";

describe("profile", () => {
  const { opStats } = fixtureJson("profiles/cpu.expected.json");

  test("prints the ops that took longest", () => {
    expect(tfproto("profile profiles/cpu.xplane.pb --top 2 --json").json()).toEqual(
      opStats.slice(0, 2).map(({ on: _, ...row }) => ({ plane: "/host:CPU", ...row })),
    );
    const { lines } = tfproto("profile --top 3", { input: fixture("profiles/cpu.xplane.pb") });
    expect(lines.slice(3)).toEqual([expect.stringMatching(/^ *78.779 +1.8% +78.779 +3 .* MatMul +dense_0\/matmul$/)]);
  });

  test("goes by event when there are no ops", () => {
    expect(tfproto("profile profiles/jax.xplane.pb --json").json()[0]).toMatchObject({ type: null, selfUs: 157.404 });
    expect(tfproto("profile profiles/jax.xplane.pb --by op").err).toContain("try --by event");
  });

  test("sums the hosts of a log folder's latest session, and says so", () => {
    const folder = tempDir();
    const hosts = { "2026_01_01/a": "jax", "2026_02_01/a": "cpu", "2026_02_01/b": "cpu", "2026_03_01/._a": "jax" };
    for (const [host, name] of Object.entries(hosts))
      cpSync(fixturePath(`profiles/${name}.xplane.pb`), join(folder, `plugins/profile/${host}.xplane.pb`));
    cpSync(fixturePath("profiles/jax.xplane.pb"), join(folder, "plugins/profile/2026_02_01/no-ops.xplane.pb"));
    const { json, err } = tfproto(["profile", folder, "--json"]);
    expect(json()[0]).toMatchObject({ name: opStats[0].name, count: 6, selfUs: 8003.22 });
    expect(json()).toHaveLength(opStats.length);
    expect(err).toMatch(/latest of 2 profiles.*summed over 3 hosts/s);
  });

  test("writes the trace, and never over its input", () => {
    const [input, output] = ["a.xplane.pb", "trace.json.gz"].map((name) => join(tempDir(), name));
    writeFileSync(input, fixture("profiles/jax.xplane.pb"));
    expect(tfproto(["profile", input, "-o", output]).status).toBe(0);
    expect(withoutDerived(JSON.parse(gunzipSync(readFileSync(output))).traceEvents)).toEqual(
      withoutDerived(fixtureJson("profiles/jax.trace.json").traceEvents),
    );
    expect(tfproto(["profile", input, "-o", input]).status).toBe(2);
  });

  test.each([
    ["profile events", 1, "no profile here"],
    ["profile graphs/frozen.pb", 1, "not a profile"],
    ["profile profiles/cpu.xplane.pb --by ops", 2, "op, event"],
  ])("%s fails", (args, status, text) => {
    expect(tfproto(args)).toMatchObject({ status, out: "", err: expect.stringContaining(text) });
  });
});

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
    expect(runsOf(paths.toReversed().join(" "))).toEqual(Array(10).fill("events/logdir/restart"));
  });

  test("expands a glob of folders or of files, and passes over other files that it matches", () => {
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
    const { status, err } = tfproto("scalars events/logdir/restart graphs");
    expect([status, err]).toEqual([0, expect.stringMatching(/graphs: no event logs.*3 points were dropped.*--raw/s)]);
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

describe("traces", () => {
  test("gives an unknown output as null", () => {
    expect(tfproto("traces tfdbg_runs/slot --first-non-finite --json").json()).toMatchObject([{ outputSlot: null }]);
  });

  test("reads all the hosts of a run from the file of one", () => {
    const { out } = tfproto("traces tfdbg_runs/two_hosts/tfdbg_events.1798236590.vm.metadata --only nan");
    expect(out).toContain("Log:0 (Log)");
  });

  test("says where to look when all the ops were eager", () => {
    expect(tfproto("traces tfdbg_runs/slot")).toMatchObject({
      status: 0,
      out: "",
      err: expect.stringContaining("--eager"),
    });
  });

  test("lists eager ops", () => {
    expect(tfproto("traces tfdbg_runs/eager_first --eager").out).toMatch(/^Log +0 .*1 NaN .*make_tfdbg.py:10$/m);
  });
});
