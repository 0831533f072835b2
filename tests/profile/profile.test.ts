import { gzipSync } from "node:zlib";
import { XSpace } from "tfproto/mini/tensorflow/profiler";
import { readProfile, summarizeProfile, toTraceEvents, toTraceJson } from "tfproto/profile";
import { describe, expect, test } from "vitest";
import { fixture, fixtureJson, listening } from "../support/helpers.js";
import { byName, expectedEventRows, expectedOpRows, withoutDerived } from "../support/profiles.js";

const bytesOf = (name) => fixture(`profiles/${name}.xplane.pb`);
const spansOf = (space) => [...toTraceEvents(space)].filter(({ ph }) => ph === "X");
const at = (offsetPs, durationPs = 1n, stats = []) => ({
  data: { case: "offsetPs", value: offsetPs },
  durationPs,
  stats,
});

describe.each(["cpu", "handmade", "jax"])("%s", (name) => {
  const { opStats, totals } = fixtureJson(`profiles/${name}.expected.json`);

  test("the table by op is TensorFlow's", async () => {
    expect(byName(summarizeProfile(await readProfile(bytesOf(name)), { by: "op" }))).toEqual(expectedOpRows(opStats));
  });

  test("the table by event adds up every event", async () => {
    const rows = summarizeProfile(await readProfile(gzipSync(bytesOf(name))), { by: "event" });
    expect(byName(rows)).toEqual(expectedEventRows(totals));
    expect(rows).toEqual(rows.toSorted((a, b) => b.selfUs - a.selfUs));
  });

  test("the table is by op, unless there are none", async () => {
    const space = await readProfile(bytesOf(name));
    expect(summarizeProfile(space)).toEqual(summarizeProfile(space, { by: name === "jax" ? "event" : "op" }));
  });

  test("the trace is that of TensorFlow's converter, or JAX's own", async () => {
    const expected = fixtureJson(`profiles/${name}.trace${name === "jax" ? "" : ".expected"}.json`);
    const trace = JSON.parse([...toTraceJson(await readProfile(bytesOf(name)))].join(""));
    expect({ ...trace, traceEvents: trace.traceEvents.map((event) => ({ args: {}, ...event })) }).toEqual({
      ...expected,
      traceEvents: withoutDerived(expected.traceEvents),
    });
  });
});

describe("a line that starts at a wall-clock time", () => {
  const start = 1_798_195_935_123_456_789n;
  const lines = [
    { id: 1n, timestampNs: start + 7n, events: [at(1n), at(2_000_003n)] },
    { id: 2n, timestampNs: start, events: [at(0n)] },
  ];

  test("keeps every picosecond", () => {
    const space = XSpace.create({ planes: [{ name: "/host:CPU", lines }] });
    expect(spansOf(space).map(({ ts }) => ts)).toEqual([0.007001, 2.007003, 0]);
  });

  test("counts from the profile's start, as the other lines do", () => {
    const environment = {
      name: "Task Environment",
      statMetadata: { 1: { id: 1n, name: "profile_start_time" } },
      stats: [{ metadataId: 1n, value: { case: "uint64Value", value: start - 5000n } }],
    };
    const host = { name: "/host:CPU", lines: [lines[1], { id: 3n, timestampNs: 5000n, events: [at(0n)] }] };
    expect(spansOf(XSpace.create({ planes: [host, environment] })).map(({ ts }) => ts)).toEqual([5, 5]);
  });
});

// The texts are what C's printf gives for %g.
test.each([
  [0.0001, "0.0001"],
  [0.00001234, "1.234e-05"],
  [999999.5, "1e+06"],
  [100000.5, "100000"],
  [-1e100, "-1e+100"],
  [-0, "-0"],
  [Number.NaN, "nan"],
  [Number.NEGATIVE_INFINITY, "-inf"],
])("the stat %d reads %s", (value, text) => {
  const events = [at(0n, 1n, [{ metadataId: 1n, value: { case: "doubleValue", value } }])];
  const plane = { name: "/host:CPU", statMetadata: { 1: { name: "x" } }, lines: [{ events }] };
  expect(spansOf(XSpace.create({ planes: [plane] }))[0].args).toEqual({ x: text });
});

test("whatever is left out gets a warning", async () => {
  const options = listening();
  const space = await readProfile(bytesOf("handmade"), options);
  summarizeProfile(space, options);
  Array.from(toTraceEvents(XSpace.create({ planes: [{ name: "Other", lines: [{ events: [at(0n)] }] }] }), options));
  expect(options.warnings.map(({ message }) => message)).toEqual([
    expect.stringContaining("some events were dropped"),
    expect.stringMatching(/only as a total.* 1 in all/),
    expect.stringContaining('the plane "Other"'),
  ]);
});

test.each([
  ["nothing", new Uint8Array(), /not a profile: the file is empty/],
  ["a trace", fixture("profiles/jax.trace.json"), /not a profile: the file is text/],
  ["a graph", fixture("graphs/frozen.pb"), /not a profile/],
  ["half a profile", bytesOf("cpu").subarray(0, 9000), /XSpace is cut short/],
])("%s is refused by name", async (_, bytes, message) => {
  await expect(readProfile(bytes)).rejects.toThrow(message);
});

test("a profile that would fill the heap is refused before it is built", async () => {
  await expect(readProfile(bytesOf("cpu"), { maxDecodedBytes: 10_000 })).rejects.toMatchObject({
    code: "too-large",
    message: expect.stringContaining("maxDecodedBytes (10000)"),
  });
});

test("a wrong argument is named", () => {
  expect(() => summarizeProfile(bytesOf("cpu"))).toThrow(/an XSpace/);
  expect(() => summarizeProfile(XSpace.create(), { by: "ops" })).toThrow(/"op" or "event"/);
});
