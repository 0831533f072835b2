import { once } from "node:events";
import { createEventWriter } from "tfproto/node";
import { expect, test } from "vitest";
import { startTfproto, tfproto } from "../support/cli.js";
import { fixtureJson } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

test("scalars prints a table, or points with exact steps", () => {
  const { status, out, err } = tfproto("scalars events/logdir");
  expect([status, err]).toEqual([0, expect.stringContaining("torn/")]);
  expect(out).toMatch(/restart +loss +13 +9 +109 +0 +109 +▁+█+ +1 restart\n/);
  expect(tfproto("scalars events/logdir --json --tag far").json()).toEqual([
    { run: "tf2", tag: "far_step", step: "9007199254740993", wallTime: 1798195935.773442, value: 1 },
  ]);
  const { points } = fixtureJson("events/logdir.expected.json").runs.tf2["métriques/précision"];
  expect(
    tfproto("scalars events/logdir --json --tag précision")
      .json()
      .map(({ value }) => value),
  ).toEqual(points.map(({ value }) => value.values[0] || 0));
  expect(
    ["", " --raw", " --no-raw"].map(
      (raw) => tfproto(`scalars events/logdir --run ^restart$ --json${raw}`).lines.length,
    ),
  ).toEqual([13, 13, 10]);
  expect(tfproto("scalars graphs")).toMatchObject({ status: 1, err: expect.stringContaining("no event logs") });
});

test("scalars --sort puts each tag's best run first and NaN last", async () => {
  const dir = tempDir();
  for (const [run, values] of Object.entries({ a: [NaN, NaN], b: [4, 2, 3], c: [1, NaN, 5] })) {
    const writer = createEventWriter(`${dir}/${run}`);
    for (const [i, value] of values.entries()) {
      for (const tag of ["val_accuracy", "val_loss"]) await writer.scalar(tag, value, 10 * i);
    }
    await writer.close();
  }
  const sorted = (measure) => tfproto(["scalars", dir, "--sort", measure]).lines.map((line) => line.split(/ {2,}/));
  const runsOf = ([, ...rows]) => rows.map(([run]) => run).join("");
  const [min, max, last] = ["min", "max", "last"].map(sorted);
  expect([min, max, last].map(runsOf)).toEqual(["cbacba", "cbacba", "cbabca"]);
  expect(min.slice(1, 3).map((row) => row[min[0].indexOf("MIN STEP")])).toEqual(["0", "10"]);
  expect(max.slice(1, 3).map((row) => row[max[0].indexOf("MAX STEP")])).toEqual(["20", "0"]);
});

test("scalars --follow waits for its folder, and prints new points until interrupted", async () => {
  const dir = `${tempDir()}/not/yet`;
  const child = startTfproto(["scalars", dir, "--follow", "--json"]);
  await once(child.stderr, "data");
  const writer = createEventWriter(dir);
  await writer.scalar("loss", 0.5, 1);
  await writer.close();
  expect(JSON.parse((await once(child.stdout, "data"))[0])).toMatchObject({ tag: "loss", value: 0.5 });
  child.kill("SIGINT");
  expect((await once(child, "close"))[0]).toBe(0);
});
