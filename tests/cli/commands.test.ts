import { once } from "node:events";
import { GraphDef } from "tfproto/mini/tensorflow";
import { createEventWriter } from "tfproto/node";
import { expect, test } from "vitest";
import { startTfproto, tfproto } from "../support/cli.js";
import { fixture, fixtureJson } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

test("types lists messages, or one's fields", () => {
  expect(tfproto("types").lines).toHaveLength(890);
  expect(tfproto("types tf2xla.*metadata").lines).toContain("tensorflow.tf2xla.TensorMetadata");
  expect(tfproto("types FunctionDef").out).toMatch(/8 +resource_arg_unique_id +map<uint32, uint32>/);
});

test("verify checks every file, and names each bad one with its record and offset", () => {
  expect(tfproto("verify tfrecord/shards/data@3 tfrecord/*.gz")).toMatchObject({ status: 0, err: "" });
  const { status, err, json } = tfproto(
    "verify tfrecord/damaged/bad_data_crc.tfrecord missing tfrecord/examples.tfrecord --json",
  );
  expect([status, json()]).toMatchObject([
    1,
    [
      { ok: false, records: 1, error: { index: 1, offset: 84 } },
      { ok: true, records: 20 },
    ],
  ]);
  expect(err).toMatch(/missing: no such file\n.*bad_data_crc.tfrecord: .* at byte 84 \(record 1\)/);
});

test("index writes DALI's format", () => {
  expect(tfproto("index -", { input: fixture("tfrecord/empty_record.tfrecord") }).out).toBe(
    "0 21\n21 16\n37 21\n58 16\n",
  );
  expect(tfproto("index tfrecord/examples.tfrecord.gz")).toMatchObject({
    status: 1,
    err: expect.stringContaining("uncompressed"),
  });
});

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

test("a tag stays text in a spreadsheet and a terminal", async () => {
  const dir = tempDir();
  const writer = createEventWriter(dir);
  for (const tag of ['=HYPERLINK("x"),1', "\x1b[2J\x9b\u202e"]) await writer.scalar(tag, -1, -2, { wallTime: 3 });
  await writer.close();
  expect(tfproto(["scalars", dir, "--csv"]).lines).toEqual([
    "run,tag,step,wallTime,value",
    ".,\\u001b[2J\\u009b\\u202e,-2,3,-1",
    `.,"'=HYPERLINK(""x""),1",-2,3,-1`,
  ]);
  for (const args of [
    ["scalars", dir],
    ["scalars", dir, "--json"],
    ["info", dir],
    ["info", dir, "--json"],
    ["cat", `${dir}/*`],
    ["cat", `${dir}/*`, "--to", "text"],
  ]) {
    const { out } = tfproto(args);
    expect(out).toContain("[2J");
    expect(out.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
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

test("traces finds the first NaN, or says why it cannot", () => {
  const { stack: _, ...expected } = fixtureJson("tfdbg/full_health.expected.json").firstNonFinite;
  expect(tfproto("traces tfdbg/full_health --first-non-finite --json").json()).toMatchObject([expected]);
  expect(tfproto("traces tfdbg/curt_health/tfdbg_events.1798195944.example --first-non-finite")).toMatchObject({
    status: 0,
    out: expect.stringContaining("nan_model.py:12"),
  });
  expect(tfproto("traces tfdbg/shape --first-non-finite")).toMatchObject({
    status: 1,
    out: "",
    err: expect.stringContaining("SHAPE"),
  });
  expect(tfproto("traces tfdbg/shape").lines[1]).toMatch(
    /MatMul\/ReadVariableOp:0 .* DT_FLOAT \[3, 2\] +nan_model.py:16/,
  );
  expect(tfproto("traces tfdbg").err).toMatch(/5 dumps/);
});

test("functions lists a model's functions, or shows one", () => {
  expect(tfproto("functions graphs/frozen.pbtxt --json").json()[1]).toEqual({
    name: "cond_true_4777",
    inputs: [{ name: "cond_truediv_add", type: "DT_FLOAT" }],
    outputs: [{ name: "cond_identity", type: "DT_FLOAT" }],
    nodeCount: 3,
  });
  expect(tfproto("functions graphs/saved_model __inference_halve_4407").out).toMatch(
    /calls\n +while_body.*control returns/s,
  );
  expect(tfproto("functions graphs/saved_model predict")).toMatchObject({
    status: 2,
    err: expect.stringContaining("__inference_predict_4352"),
  });
  const node = { name: "a", op: "NoOp", experimentalDebugInfo: { originalNodeNames: ["b"], originalFuncNames: ["g"] } };
  const input = GraphDef.toBinary(
    GraphDef.create({ library: { function: [{ signature: { name: "f" }, nodeDef: [node] }] } }),
  );
  expect(tfproto("functions - f", { input }).out).toContain("was b in g");
});

test("hlo resolves JAX's source lines", () => {
  expect(tfproto("hlo hlo/jax_optimized.module.binpb --json").json()[2]).toEqual({
    computation: expect.any(String),
    name: "reduce_sum.5",
    opcode: "add",
    opType: "",
    opName: "reduce_sum",
    sourceFile: "model.py",
    sourceLine: 8,
  });
  expect(tfproto("hlo hlo/jax_optimized.module.binpb").out).toMatch(
    /reduce_sum.5 +add +f32\[\] +reduce_sum +model.py:8/,
  );
  expect(tfproto("hlo hlo/jax_optimized.module.binpb --by source").out).toMatch(/model.py:8 +3 /);
});

test("info answers for every path, and only damage or a missing file fails", () => {
  expect(tfproto("info graphs/saved_model").out).toMatch(/signature halve\n.*\n +in +value +DT_FLOAT +unknown rank/);
  const { status, json } = tfproto("info events/logdir/torn graphs/saved_model/fingerprint.pb --json");
  expect([status, json()]).toMatchObject([0, [{ type: "tensorflow.Event", records: 6 }, { type: null }]]);
  expect(tfproto("info missing tfrecord/examples.tfrecord")).toMatchObject({
    status: 1,
    out: expect.stringContaining("20 records"),
  });
  expect(tfproto("info tfrecord/damaged/cut_in_data.tfrecord").status).toBe(1);
});
