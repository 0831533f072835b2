import { XSpace } from "tfproto/mini/tensorflow/profiler";
import { readProfile, toTraceEvents, toTraceJson } from "tfproto/profile";
import { describe, expect, test } from "vitest";
import { fixture, fixtureJson } from "../support/helpers.js";
import { withoutDerived } from "../support/profiles.js";

const OTHER_PID = 702;
const bytesOf = (name) => fixture(`profiles/${name}.xplane.pb`);
const spansOf = (space) => [...toTraceEvents(space)].filter(({ ph }) => ph === "X");
const at = (offsetPs, durationPs = 1n, stats = []) => ({
  data: { case: "offsetPs", value: offsetPs },
  durationPs,
  stats,
});

test.each(["cpu", "handmade", "jax"])(
  "the trace of %s is that of TensorFlow's converter, or JAX's own",
  async (name) => {
    const expected = fixtureJson(`profiles/${name}.trace${name === "jax" ? "" : ".expected"}.json`);
    const trace = JSON.parse([...toTraceJson(await readProfile(bytesOf(name)))].join(""));
    const traceEvents = trace.traceEvents
      .filter(({ pid }) => pid !== OTHER_PID)
      .map((event) => ({ args: {}, ...event }));
    expect({ ...trace, traceEvents }).toEqual({ ...expected, traceEvents: withoutDerived(expected.traceEvents) });
  },
);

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

test("a plane that the converter leaves out is a process of its own", async () => {
  const events = [...toTraceEvents(await readProfile(bytesOf("handmade")))].filter(({ pid }) => pid === OTHER_PID);
  expect(events[0]).toMatchObject({ name: "process_name", args: { name: "Other plane" } });
  expect(events.at(-1)).toMatchObject({ ph: "X", name: "elsewhere", ts: 0, dur: 1 });
});
