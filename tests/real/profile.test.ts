// Someone else's profile, which is not ours to commit.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readProfile, summarizeProfile, toTraceEvents } from "tfproto/profile";
import { expect, test } from "vitest";
import { referenceFolder } from "../support/helpers.js";
import { byName, expectedEventRows, expectedOpRows } from "../support/profiles.js";

const read = (suffix) => readFileSync(join(referenceFolder, `public/profile-cpu/penguin.${suffix}`));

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
