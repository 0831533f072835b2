import fc from "fast-check";
import { XSpace } from "tfproto/mini/tensorflow/profiler";
import { readProfile, summarizeProfile } from "tfproto/profile";
import { describe, expect, test } from "vitest";
import { fixture, fixtureJson } from "../support/helpers.js";
import { byName, coveredUs, expectedEventRows, expectedOpRows, planeOf, selfSum } from "../support/profiles.js";

const read = (name) => readProfile(fixture(`profiles/${name}.xplane.pb`));
const rowsOf = (...planes) => summarizeProfile(XSpace.create({ planes }));
const selfTimes = (...planes) => rowsOf(...planes).map(({ name, selfUs }) => [name, selfUs]);

describe.each(["cpu", "jax"])("%s", (name) => {
  const { opStats, totals } = fixtureJson(`profiles/${name}.expected.json`);

  test("the table by op is TensorFlow's", async () => {
    expect(byName(summarizeProfile(await read(name), { by: "op" }))).toEqual(expectedOpRows(opStats));
  });

  test("the table by event adds up every event", async () => {
    const rows = summarizeProfile(await read(name), { by: "event" });
    expect(byName(rows)).toEqual(expectedEventRows(totals));
    expect(rows).toEqual(rows.toSorted((a, b) => b.selfUs - a.selfUs));
  });

  test("the table is by op, unless there are none", async () => {
    const space = await read(name);
    expect(summarizeProfile(space)).toEqual(summarizeProfile(space, { by: name === "jax" ? "event" : "op" }));
  });
});

describe("handmade", () => {
  const { opStats, totals } = fixtureJson("profiles/handmade.expected.json");

  test("the table by op is TensorFlow's, and the copies that it leaves out", async () => {
    const copies = { on: "Device", name: "MemcpyH2D", type: "Unknown", count: 2, totalUs: 0.8, selfUs: 0.8 };
    expect(byName(summarizeProfile(await read("handmade")))).toEqual(expectedOpRows([...opStats, copies]));
  });

  test("the table by event has what is stored as a total, and counts an overlap once", async () => {
    const host = {
      ...totals["/host:CPU"],
      aggregated: { count: 4, totalPs: 3e6, selfPs: 3e6 },
      left: { count: 1, totalPs: 2e6, selfPs: 1e6 },
    };
    expect(byName(summarizeProfile(await read("handmade"), { by: "event" }))).toEqual(
      expectedEventRows({ ...totals, "/host:CPU": host }),
    );
  });
});

describe("on a TPU", () => {
  const tpu = (lines, shared) => planeOf("/device:TPU:0", lines, shared);
  const onDevice = (startUs, durationUs) => ({ device_offset_ps: startUs * 1e6, device_duration_ps: durationUs * 1e6 });

  // The rows are those of TensorFlow 2.19.1's op table for the same instructions.
  test("an instruction goes by its op or its own name, and JAX's types are derived", () => {
    const instructions = [
      ["%while.1 = x|while.1", 0, 100, "jit(f)/while:"],
      ["%fusion.1 = x|fusion.1", 10, 20, "jit(f)/while/body/add_1:"],
      ["%fusion.2 = x|fusion.2", 30, 10, "jit(f)/transpose[permutation=(1, 0)]:"],
      ["%copy.1 = x|copy.1", 40, 5, ""],
      ["%fusion.3 = x|fusion.3", 100, 7, "dense/MatMul_2:"],
      ["%fusion.4 = x|fusion.4", 110, 3, "jit(f)/mul:mul[a=1]"],
      ["%fusion.5 = x|fusion.5", 115, 2, "plain"],
      ["%copy.1 = y|copy.1", 120, 6, ""],
    ];
    const shared = Object.fromEntries(instructions.map(([name, , , op]) => [name, op ? { tf_op: op } : {}]));
    const rows = rowsOf(tpu({ "XLA Ops": instructions.map((instruction) => instruction.slice(0, 3)) }, shared));
    expect(rows.map(({ type, name, count, totalUs, selfUs }) => [type, name, count, totalUs, selfUs])).toEqual([
      ["while", "jit(f)/while", 1, 100, 65],
      ["add", "jit(f)/while/body/add_1", 1, 20, 20],
      ["Unknown", "copy.1", 1, 11, 11],
      ["transpose", "jit(f)/transpose[permutation=(1, 0)]", 1, 10, 10],
      ["MatMul", "dense/MatMul_2", 1, 7, 7],
      ["mul", "jit(f)/mul", 1, 3, 3],
      ["Unknown", "plain", 1, 2, 2],
    ]);
  });

  test("the device's clock gives the times, and what lies inside what", () => {
    const events = [
      ["outer", 500, 10, onDevice(0, 40)],
      ["inner", 509, 5, onDevice(30, 10)],
    ];
    expect(selfTimes(tpu({ "XLA Ops": events }))).toEqual([
      ["outer", 30],
      ["inner", 10],
    ]);
  });

  test("starts from the two clocks are not compared", () => {
    const events = [
      ["a", 0, 10],
      ["b", 20, 9, onDevice(1, 8)],
    ];
    expect(selfSum(rowsOf(tpu({ "XLA Ops": events })))).toBe(18);
  });

  test("the other lines show the same time again, and do not count", () => {
    const others = ["Steps", "XLA Modules", "Async XLA Ops", "Framework Ops", "XLA TraceMe", "Tensor Core Sync Flag"];
    const lines = Object.fromEntries(others.map((name) => [name, [[name, 0, 9, { tf_op: "a:A" }]]]));
    const sparse = planeOf("/device:TPU:0 SparseCore 0", {
      "Sparse Core Ops": [["gather", 0, 2]],
      "TEC 0": [["x", 0, 2]],
    });
    expect(selfTimes(tpu({ ...lines, "XLA Ops": [["copy", 0, 8]] }), sparse)).toEqual([
      ["copy", 8],
      ["gather", 2],
    ]);
  });

  test("programs stand in for instructions that were not recorded", () => {
    const lines = { Steps: [["1", 0, 9]], "XLA Modules": [["jit_f(1)", 0, 8]], "XLA Ops": [] };
    expect(selfTimes(planeOf("/device:GPU:0", {}), tpu(lines))).toEqual([["jit_f(1)", 8]]);
  });
});

describe("on a GPU", () => {
  const gpu = (lines) => planeOf("/device:GPU:0", lines);
  const xla = (module, op, tfOp = "XlaModule:") => ({ tf_op: tfOp, hlo_module: module, hlo_op: op });

  test("a kernel goes by its op, else by its HLO op in its module, else by its name", () => {
    const kernels = [
      ["gemm", 0, 9, xla("cluster", "dot.1", "dense/MatMul:MatMul")],
      ["first", 10, 5, xla("jit_f", "fusion.1")],
      ["second", 20, 3, xla("jit_f", "fusion.1")],
      ["first", 30, 7, xla("jit_g", "fusion.1")],
      ["add", 40, 6, xla("cluster", "add.2", "cluster_0_1/xla_run:_XlaRun")],
      ["Memset", 50, 2, { tf_op: "XlaModule:" }],
      ["MemcpyH2D", 60, 1],
    ];
    const rows = rowsOf(gpu({ "Stream #7(Compute)": kernels }));
    expect(rows.map(({ module, name, type, count, selfUs }) => [module, name, type, count, selfUs])).toEqual([
      [undefined, "dense/MatMul", "MatMul", 1, 9],
      ["jit_f", "fusion.1", "Unknown", 1, 8],
      ["jit_g", "fusion.1", "Unknown", 1, 7],
      ["cluster", "add.2", "Unknown", 1, 6],
      [undefined, "Memset", "Unknown", 1, 2],
      [undefined, "MemcpyH2D", "Unknown", 1, 1],
    ]);
  });

  test("the lines that an older profiler derived and stored do not count", () => {
    const names = ["CUPTI overhead", "Steps", "TensorFlow Name Scope", "TensorFlow Ops", "XLA Modules", "XLA Ops"];
    const derived = Object.fromEntries(names.map((name) => [name, [[name, 0, 9]]]));
    const plane = gpu({ ...derived, "Stream #7(Compute)": [["gemm", 0, 8]] });
    plane.lines[0].id = BigInt.asIntN(32, 0xdeadbeefn + 6n);
    expect(selfTimes(plane)).toEqual([["gemm", 8]]);
  });

  test("the self times add up to the time that the streams' events cover, however they overlap", () => {
    const stats = fc.constantFrom({}, { tf_op: "a:A" }, { tf_op: "" }, xla("m", "f"));
    const stream = fc.array(fc.tuple(fc.constantFrom("x", "y"), fc.nat(30), fc.nat(12), stats));
    fc.assert(
      fc.property(stream, stream, (first, second) => {
        const plane = XSpace.create({ planes: [gpu({ "Stream #1": first, "Stream #2": second })] }).planes[0];
        expect(selfSum(rowsOf(plane))).toBe(coveredUs(plane, plane.lines));
      }),
      { seed: 1 },
    );
  });
});

test("a wrong argument is named", () => {
  expect(() => summarizeProfile(fixture("profiles/cpu.xplane.pb"))).toThrow(/an XSpace/);
  expect(() => summarizeProfile(XSpace.create(), { by: "ops" })).toThrow(/"op" or "event"/);
});
