import { once } from "node:events";
import { createEventWriter } from "tfproto/node";
import { expect, test } from "vitest";
import { startTfproto, tfproto } from "../support/cli.js";
import { fixtureJson } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

test("scalars prints a table, or points with exact steps", () => {
  const { status, out, err } = tfproto("scalars events/logdir");
  expect([status, err]).toEqual([0, expect.stringContaining("torn/")]);
  expect(out).toMatch(/restart +loss +10 +9 +109 +0 +109 +▁+█+\n/);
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
    ["", " --raw"].map((raw) => tfproto(`scalars events/logdir --run ^restart$ --json${raw}`).lines.length),
  ).toEqual([10, 13]);
  expect(tfproto("scalars graphs")).toMatchObject({ status: 1, err: expect.stringContaining("no event logs") });
});

test("scalars --follow prints new points until interrupted", async () => {
  const dir = tempDir();
  const child = startTfproto(["scalars", dir, "--follow", "--json"]);
  await once(child.stderr, "data");
  const writer = createEventWriter(dir);
  await writer.scalar("loss", 0.5, 1);
  await writer.close();
  expect(JSON.parse((await once(child.stdout, "data"))[0])).toMatchObject({ tag: "loss", value: 0.5 });
  child.kill("SIGINT");
  expect((await once(child, "close"))[0]).toBe(0);
});
