import { gzipSync } from "node:zlib";
import { firstNonFinite, listDumps, readEagerOutputs, readTraces } from "tfproto/tfdbg";
import { describe, expect, test } from "vitest";
import { changed, dumpOfValues, eventsChanged } from "../support/dumps.js";
import { collect, fixtureFiles, listening, utf8 } from "../support/helpers.js";

const run = (name) => fixtureFiles(`tfdbg_runs/${name}`);
const inFolder = (folder, files) => files.map((file) => ({ ...file, name: `${folder}/${file.name}` }));

test("an eager op is blamed, not the function that later multiplies its NaN", async () => {
  expect(await firstNonFinite(run("eager_first"))).toMatchObject({ opType: "Log", traceIndex: null, nan: 1 });
  expect(await collect(readTraces(run("eager_first")))).toContainEqual(
    expect.objectContaining({ opType: "Mul", nan: 1 }),
  );
});

test("an output that the dump does not number is not called 0", async () => {
  expect(await firstNonFinite(run("slot"))).toMatchObject({ opType: "SparseAdd", outputSlot: -1 });
});

test("Python's import machinery is not the user's program", async () => {
  expect((await firstNonFinite(run("frozen"))).source.text).toContain("import somelib");
});

test("gzipped files, and macOS's files beside them, change nothing", async () => {
  const files = run("slot").flatMap(({ name, source }) => [
    { name: `${name}.gz`, source: gzipSync(source) },
    { name: `._${name}`, source: utf8("Mac OS X") },
  ]);
  expect(await firstNonFinite(files)).toEqual(await firstNonFinite(run("slot")));
});

test("eager ops are listed, also those with no output", async () => {
  expect(await collect(readEagerOutputs(fixtureFiles("tfdbg/full_health")))).toMatchObject([
    { opType: "VarHandleOp", outputSlot: 0, nonFinite: null },
    { opType: "AssignVariableOp", outputSlot: -1, source: { line: 7 } },
    { outputSlot: 0, nonFinite: false },
    { outputSlot: 1 },
    { outputSlot: 0, nan: 1, source: { line: 29 } },
    { outputSlot: 1 },
  ]);
});

describe("hosts", () => {
  const [chief, worker] = ["tfdbg_events.1798236590.vm", "tfdbg_events.1798236595.vm"];
  const filesOf = (host) => run("two_hosts").filter(({ name }) => name.startsWith(host));
  const log = { opType: "Log", graphName: "f", nan: 1, source: { func: "f" } };

  test("one host's trace is joined to another's graph, whichever is named", async () => {
    for (const dump of [undefined, chief, worker])
      expect(await firstNonFinite(run("two_hosts"), { dump })).toMatchObject(log);
    const apart = [...inFolder("a", filesOf(chief)), ...inFolder("b", filesOf(worker))];
    expect(await firstNonFinite(apart)).toMatchObject(log);
  });

  test("a run without its worker's files is not called healthy in silence", async () => {
    const options = listening();
    expect(await firstNonFinite(filesOf(chief), options)).toBeNull();
    expect(options.warnings).toMatchObject([{ message: expect.stringContaining("another host's files") }]);
    await expect(firstNonFinite(filesOf(chief))).rejects.toThrow(/another host's files.*onWarning/);
  });

  test("the traces of two hosts come in order of time", async () => {
    const early = await eventsChanged(await dumpOfValues([Number.NaN]), "graph_execution_traces", ([event]) => [
      { ...event, wallTime: 1.5 },
    ]);
    const other = early.map((file) => ({ ...file, name: file.name.replace("example", "other") }));
    const files = [...(await dumpOfValues([1, Number.POSITIVE_INFINITY])), ...other];
    expect((await collect(readTraces(files))).map(({ wallTime }) => wallTime)).toEqual([1, 1.5, 2]);
    expect(await firstNonFinite(files)).toMatchObject({ traceIndex: 1, nan: 1 });
  });

  test("another run, or a copy of this one, is another dump", async () => {
    const files = ["a", "b"].flatMap((folder) => inFolder(folder, run("two_hosts")));
    expect(await listDumps([...files, ...inFolder("c", run("slot"))])).toEqual([
      [`a/${chief}`, `a/${worker}`],
      [`b/${chief}`, `b/${worker}`],
      [expect.stringMatching(/^c\//)],
    ]);
  });
});

test("the first NaN can be sought past an infinity", async () => {
  const files = await dumpOfValues([1, Number.NEGATIVE_INFINITY, Number.NaN]);
  const found = await Promise.all([undefined, "nan", "infinity"].map((only) => firstNonFinite(files, { only })));
  expect(found.map(({ traceIndex }) => traceIndex)).toEqual([1, 2, 1]);
  await expect(firstNonFinite(fixtureFiles("tfdbg/curt_health"), { only: "nan" })).rejects.toThrow(/CURT_HEALTH/);
});

describe("the circular buffer", () => {
  const codesFor = async (files) => {
    const options = listening();
    await firstNonFinite(files, options);
    return options.warnings.map(({ code }) => code);
  };

  test("gets a warning at TensorFlow's default size, with or without a NaN", async () => {
    const ones = Array(999).fill(1);
    expect(await codesFor(await dumpOfValues(ones))).toEqual([]);
    expect(await codesFor(await dumpOfValues([1, ...ones]))).toEqual(["full-buffer"]);
    expect(await codesFor(await dumpOfValues([Number.NaN, ...ones]))).toEqual(["full-buffer"]);
  });

  test("fails the search when nobody hears of it, but not the list of what was kept", async () => {
    const files = await dumpOfValues(Array(1000).fill(Number.NaN));
    await expect(firstNonFinite(files)).rejects.toMatchObject({ code: "full-buffer" });
    expect(await collect(readTraces(files))).toHaveLength(1000);
  });

  test("gets a warning at any size when a call's traces are gone", async () => {
    const dump = fixtureFiles("tfdbg/full_health");
    expect(await codesFor(dump)).toEqual([]);
    const secondCall = await eventsChanged(dump, "graph_execution_traces", (events) => events.slice(9));
    expect(await codesFor(secondCall)).toEqual(["full-buffer"]);
  });

  test("gets a warning when a call's first traces are gone, and none when its last are", async () => {
    const dump = fixtureFiles("tfdbg/full_health");
    const sliced = (...range) => eventsChanged(dump, "graph_execution_traces", (events) => events.slice(...range));
    expect(await codesFor(await sliced(2))).toEqual(["full-buffer"]);
    for (let end = 1; end < 18; end++) expect(await codesFor(await sliced(0, end)), `${end} traces`).toEqual([]);
  });

  test("gets a warning when the first eager ops are gone, and none when the last are", async () => {
    const dump = fixtureFiles("tfdbg/full_health");
    const sliced = (...range) => eventsChanged(dump, "execution", (events) => events.slice(...range));
    expect(await codesFor(await sliced(2))).toEqual(["full-buffer"]);
    expect(await codesFor(await sliced(0, 2))).toEqual([]);
  });

  test("gets no warning for a round number of steps", async () => {
    const dump = fixtureFiles("tfdbg/full_health");
    const repeated = (count) => (events) => Array.from({ length: count }, (_, i) => events[i] ?? events.at(-1));
    const traces = await eventsChanged(dump, "graph_execution_traces", (events) => Array(125).fill(events).flat());
    expect(await codesFor(await eventsChanged(traces, "execution", repeated(1000)))).toEqual([]);
    expect(await codesFor(await dumpOfValues(Array(2000).fill(1)))).toEqual([]);
  });
});

test("damage after the answer can be accepted, and before it is an error", async () => {
  const files = await dumpOfValues([1, Number.NaN, 1, 1]);
  const damagedAt = (at) => changed(files, "graph_execution_traces", (bytes) => bytes.with(at, ~bytes.at(at)));
  const options = listening();
  expect(await firstNonFinite(await damagedAt(-1), options)).toMatchObject({ traceIndex: 1 });
  expect(options.warnings).toMatchObject([{ code: "unreadable-file" }]);
  await expect(firstNonFinite(await damagedAt(-1))).rejects.toMatchObject({ code: "unreadable-file" });
  await expect(firstNonFinite(await damagedAt(20))).rejects.toMatchObject({ code: "bad-checksum" });
});

test("a record is held to maxDecodedBytes", async () => {
  await expect(firstNonFinite(run("slot"), { maxDecodedBytes: 100 })).rejects.toMatchObject({ code: "too-large" });
});
