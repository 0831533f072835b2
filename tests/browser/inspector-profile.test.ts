import { XSpace } from "tfproto/mini/tensorflow/profiler";
import { expect, test } from "vitest";
import { fixture, fixtureJson, fixturePath } from "../support/helpers.js";
import { fileWith, useInspector } from "../support/inspector.js";
import { withoutDerived } from "../support/profiles.js";

const openPage = useInspector();

test("the time table has TensorFlow's numbers, and can be filtered", async () => {
  const { page, open, shows, rows, click, screenshots } = await openPage();
  await open(fixturePath("profiles/cpu.xplane.pb"));
  await shows("dense_0/matmul");
  await screenshots("profile");
  const { opStats } = fixtureJson("profiles/cpu.expected.json");
  const numberIn = (text) => Number(text.replaceAll(",", ""));
  expect((await rows()).map(([op, self, , total, count]) => [op, ...[self, total, count].map(numberIn)])).toEqual(
    opStats.map(({ name, type, selfUs, totalUs, count }) => [`${name} (${type})`, selfUs, totalUs, count]),
  );
  await page.getByLabel("Filter ops").fill("iterator::root");
  await shows(/\d+ others left out/);
  await click("By event");
  await shows("EagerExecute");
});

test("a profile with no ops goes by event, and its trace is JAX's own", async () => {
  const { open, shows, download } = await openPage();
  await open(fixturePath("profiles/jax.xplane.pb"));
  await shows("names no ops");
  const { name, bytes } = await download("Download the trace");
  expect([name, withoutDerived(JSON.parse(bytes).traceEvents)]).toEqual([
    "jax.trace.json",
    withoutDerived(fixtureJson("profiles/jax.trace.json").traceEvents),
  ]);
});

test("a trace of several batches is whole", async () => {
  const events = Array.from({ length: 25_000 }, (_, i) => ({ data: { case: "offsetPs", value: BigInt(i * 1e6) } }));
  const space = XSpace.create({ planes: [{ name: "/host:CPU", lines: [{ events }] }] });
  const { open, download } = await openPage();
  await open(fileWith("large.xplane.pb", XSpace.toBinary(space)));
  const { traceEvents } = JSON.parse((await download("Download the trace")).bytes);
  expect(traceEvents.flatMap(({ ts }) => ts ?? [])).toEqual([...events.keys()]);
});

test("what is left out is told, no digit is lost, and a cut profile is called cut", async () => {
  const { open, shows } = await openPage();
  await open(fixturePath("profiles/handmade.xplane.pb"));
  for (const text of ["some events were dropped", "5.499999"]) await shows(text);
  await open(fileWith("cut.xplane.pb", fixture("profiles/cpu.xplane.pb").subarray(0, 9000)));
  await shows("Cut short");
});
