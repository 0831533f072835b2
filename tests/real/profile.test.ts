// Other people's profiles, which are not ours to commit.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readProfile, summarizeProfile, toTraceEvents } from "tfproto/profile";
import { describe, expect, test } from "vitest";
import { referenceFolder } from "../support/helpers.js";
import { byName, coveredUs, expectedEventRows, expectedOpRows, selfSum } from "../support/profiles.js";

const reader = (stem) => (suffix) => readFileSync(join(referenceFolder, `public/${stem}.${suffix}`));
const read = reader("profile-cpu/penguin");

test("an older profile has TensorFlow's tables", async () => {
  const space = await readProfile(read("xplane.pb"));
  const { opStats, totals } = JSON.parse(read("expected.json"));
  expect(byName(summarizeProfile(space))).toEqual(expectedOpRows(opStats));
  expect(byName(summarizeProfile(space, { by: "event" }))).toEqual(expectedEventRows(totals));
});

test("an older profile has exactly the converter's trace", async () => {
  const { traceEvents } = JSON.parse(read("trace.expected.json"));
  expect([...toTraceEvents(await readProfile(read("xplane.pb")))]).toEqual(traceEvents.filter(({ ph }) => ph));
});

describe.each([
  ["profile-tpu/inference", /^XLA Ops$/],
  ["profile-gpu/conv", /^Stream #/],
])("%s", (stem, workLine) => {
  const deviceRows = (space) => summarizeProfile(space).filter(({ plane }) => plane.startsWith("/device:"));

  test("has the expected rows, in order", async () => {
    const { ops } = JSON.parse(reader(stem)("expected.json"));
    expect(deviceRows(await readProfile(reader(stem)("xplane.pb")))).toMatchObject(
      ops.map((op) => ({ ...op, module: op.module ?? undefined, selfUs: expect.closeTo(op.selfUs, 6) })),
    );
  });

  test("has self times that add up to the time that the devices' events cover", async () => {
    const space = await readProfile(reader(stem)("xplane.pb"));
    const devices = space.planes.filter(({ name }) => name.startsWith("/device:"));
    const linesOf = ({ lines }) => lines.filter(({ name }) => workLine.test(name));
    const covered = devices.reduce((sum, plane) => sum + coveredUs(plane, linesOf(plane)), 0);
    expect(covered).toBeGreaterThan(0);
    expect(selfSum(deviceRows(space))).toBeCloseTo(covered, 5);
  });
});
