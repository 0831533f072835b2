// One run each of `weights` and `profile`.
import { expect, test } from "vitest";
import { expectedReading } from "../support/checkpoints.js";
import { tfproto } from "../support/cli.js";
import { fixtureJson } from "../support/helpers.js";

test("weights lists the keys that TensorFlow does", () => {
  const listed = tfproto("weights checkpoints/training --json").json();
  expect(listed.map(({ key }) => key).sort()).toEqual(Object.keys(expectedReading("training/ckpt-10").tensors).sort());
});

test("profile starts with the op that TensorFlow finds slowest", () => {
  const [{ name, count, selfUs }] = fixtureJson("profiles/cpu.expected.json").opStats;
  expect(tfproto("profile profiles/cpu.xplane.pb --top 1 --json").json()).toMatchObject([{ name, count, selfUs }]);
});
