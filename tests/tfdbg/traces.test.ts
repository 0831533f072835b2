import { firstNonFinite, readTraces } from "tfproto/tfdbg";
import { expect, test } from "vitest";
import { changed, eventsChanged } from "../support/dumps.js";
import { collect, fixtureFiles, fixtureJson, listening } from "../support/helpers.js";

const MODES = ["curt_health", "concise_health", "full_health", "shape", "full_tensor"];
const dump = fixtureFiles("tfdbg/full_health");

function factsIn(mode, { values, shape }) {
  const count = (name) => values.filter((value) => value === name).length;
  return {
    curt_health: { nonFinite: values[1] === 1 },
    concise_health: { size: values[1], negativeInfinity: values[2], positiveInfinity: values[3], nan: values[4] },
    full_health: {
      rank: values[3],
      size: values[4],
      negativeInfinity: values[5],
      positiveInfinity: values[6],
      nan: values[7],
      negative: values[8],
      zero: values[9],
      positive: values[10],
    },
    shape: { nonFinite: null, size: values[3], shape: values.slice(4, 4 + values[2]) },
    full_tensor: { shape, nan: count("NaN"), positiveInfinity: count("Infinity") },
  }[mode];
}

test.each(MODES)("%s traces are those of TensorFlow's reader", async (mode) => {
  const expected = fixtureJson(`tfdbg/${mode}.expected.json`);
  const traces = await collect(readTraces(fixtureFiles(`tfdbg/${mode}`)));
  expect(traces).toMatchObject(
    expected.traces.map(({ opName, opType, outputSlot, wallTime, mode: name, value }, traceIndex) => {
      return { traceIndex, opName, opType, outputSlot, wallTime, mode: name, ...(value && factsIn(mode, value)) };
    }),
  );
  expect(traces.filter(({ nonFinite }) => nonFinite).map(({ traceIndex }) => traceIndex)).toEqual(
    expected.alertTraceIndexes,
  );
});

test.each(MODES.filter((mode) => mode !== "shape"))("%s finds the first NaN and its line", async (mode) => {
  const { stack: _, ...expected } = fixtureJson(`tfdbg/${mode}.expected.json`).firstNonFinite;
  expect(await firstNonFinite(fixtureFiles(`tfdbg/${mode}`))).toMatchObject(expected);
});

test("a dump that cannot tell is never called healthy", async () => {
  await expect(firstNonFinite(fixtureFiles("tfdbg/shape"))).rejects.toThrow(/SHAPE/);
  const noTraces = await eventsChanged(dump, "graph_execution_traces", () => []);
  expect(await firstNonFinite(noTraces)).toMatchObject({
    traceIndex: null,
    nonFinite: true,
    source: { file: "nan_model.py" },
  });
  await expect(firstNonFinite(await eventsChanged(noTraces, "execution", () => []))).rejects.toThrow(/no tensors yet/);
  const early = await eventsChanged(dump, "graph_execution_traces", (events) => events.slice(0, 9));
  expect(await firstNonFinite(await eventsChanged(early, "execution", (events) => events.slice(0, 1)))).toBeNull();
});

test.each([
  ["/home/a/tensorflow/train.py", "C:\\Python\\Lib\\site-packages\\"],
  ["/home/a/keras/model.py", "/usr/lib/python3/dist-packages/"],
  ["train.py", "/src/"],
])("the user's frame goes by the path, though libraries have text too: %s", async (program, libraries) => {
  const files = await eventsChanged(dump, "source_files", (events) => {
    for (const [i, { what }] of events.entries()) {
      what.value.filePath = i === 0 ? program : what.value.filePath.replace("site-packages/", libraries);
      if (i > 0) what.value.lines = Array(6000).fill("library text");
    }
    return events;
  });
  expect((await firstNonFinite(files)).source).toMatchObject({ file: program, line: 12 });
});

test("a dump that is still being written gives what is there", async () => {
  const options = listening();
  const torn = await changed(
    await changed(dump, "graph_execution_traces", (bytes) => bytes.subarray(0, -5)),
    "graphs",
    (bytes) => bytes.subarray(0, 100),
  );
  const traces = await collect(readTraces(torn, options));
  expect([traces.length, traces[16].opName, traces[16].opType, traces[16].source]).toEqual([17, "Log", null, null]);
  expect(options.warnings.map(({ code }) => code)).toEqual(["torn-tail", "torn-tail"]);
});

test("a missing file is named, and so are the choices among several dumps", async () => {
  await expect(firstNonFinite(dump.filter(({ name }) => !name.endsWith("graphs")))).rejects.toThrow(
    "missing: tfdbg_events.1798195944.example.graphs",
  );
  await expect(firstNonFinite(fixtureFiles("tfdbg"))).rejects.toThrow(
    /5 dumps.*shape\/tfdbg_events.1798195944.example/,
  );
  expect(
    (await firstNonFinite(fixtureFiles("tfdbg"), { dump: "full_tensor/tfdbg_events.1798195945.example" })).mode,
  ).toBe("FULL_TENSOR");
  await expect(firstNonFinite(fixtureFiles("hlo"))).rejects.toThrow(/no tfdbg dump/);
});
