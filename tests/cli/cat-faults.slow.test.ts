// What `cat` does with wrong types, bad usage and damaged files.

import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { anyPack } from "@bufbuild/protobuf/wkt";
import { MetaGraphDef_MetaInfoDef } from "tfproto/tensorflow";
import { OpMetadata } from "tfproto/xla";
import { expect, test } from "vitest";
import { startTfproto, tfproto } from "../support/cli.js";
import { concat, fixture, fixtureText, fromHex, toHex } from "../support/helpers.js";
import { recordFile } from "../support/records.js";
import { schemaOf } from "../support/schemas.js";
import { tempDir } from "../support/temp-dir.js";

const traces = fixture("messages/traces.delimited");
const asTraces = "--type GraphExecutionTrace";

test("a TFRecord and its type are known by content, whatever the name", () => {
  const path = join(tempDir(), "data.json");
  writeFileSync(path, fixture("tfrecord/examples.tfrecord.zz"));
  expect(tfproto(["cat", path]).lines.sort()).toEqual(tfproto("cat tfrecord/shards/data@3 -t Example").lines.sort());
  expect(tfproto(["cat", path, "-n", "2"]).lines).toHaveLength(2);
  expect(tfproto("cat tfrecord/empty_file.tfrecord.gz")).toMatchObject({ status: 0, out: "" });
});

const DUMP = "tfdbg/curt_health/tfdbg_events.1798195944.example.graph_execution_traces";

test.each([
  ["hlo/optimized.module.binpb", "GraphDef --to json", "xla.HloModuleProto"],
  ["graphs/frozen.pb", "SavedModel --to binary", "tensorflow.GraphDef"],
  [DUMP, "GraphExecutionTrace --to delimited --drop-unknown", "tensorflow.DebugEvent"],
  ["tfrecord/sequences.tfrecord.gz", "Example --to tfrecord", "tensorflow.SequenceExample"],
  ["messages/traces.delimited", "Event --from delimited --to text", "tensorflow.GraphExecutionTrace"],
])("%s is not read as %s, from a file or a pipe", (name, flags, type) => {
  const refusal = (text) => ({ status: 1, out: "", err: expect.stringContaining(text) });
  expect(tfproto(`cat ${name} -t ${flags}`)).toMatchObject(refusal(`try --type ${type}`));
  if (name.startsWith("tf")) expect(tfproto(`cat -t ${flags}`, { input: fixture(name) })).toMatchObject(refusal(type));
});

test("a later file of another type is refused too, and a type that the file fits is not", () => {
  expect(tfproto(`cat tfrecord/examples.tfrecord ${DUMP} --to delimited`)).toMatchObject({
    status: 1,
    err: expect.stringContaining("holds tensorflow.DebugEvent"),
  });
  expect(tfproto("cat tfrecord/examples.tfrecord -t SequenceExample").json()[0]).toHaveProperty("context");
});

test.each([
  ["cat messages/op_metadata.binpb", /could be xla.OpMetadata/],
  ["cat x -t FuncionDef", /did you mean tensorflow.FunctionDef/],
  ["cat x -t DebugOptions", /tensorflow.DebugOptions or .* xla.DebugOptions/],
  ["cat x --limit -1", /whole number/],
  ["cat x --to yaml", /Allowed choices/],
  [`cat messages/traces.delimited ${asTraces} --to binary`, /--to delimited, or --limit 1/],
  ["cta", /cat/],
])("bad usage exits 2: %s", (args, message) => {
  expect(tfproto(args)).toMatchObject({ status: 2, out: "", err: expect.stringMatching(message) });
});

test.each(["json", "text"])("fields that %s cannot hold fail a stream at its end, and a file at once", (to) => {
  const input = fromHex("060a0141980601" + "060a0142980601");
  const dir = tempDir();
  const cat = (...flags) =>
    tfproto([...`cat -t OpMetadata --from delimited --to ${to}`.split(" "), ...flags], { input });
  const printed = cat();
  expect([printed.status, printed.out.match(/"[AB]"/g), printed.err.match(/--drop-unknown/g)]).toEqual([
    1,
    ['"A"', '"B"'],
    ["--drop-unknown"],
  ]);
  expect([cat("-o", join(dir, "ops@2")).status, readdirSync(dir)]).toEqual([1, []]);
  expect(cat("--drop-unknown")).toMatchObject({ status: 0, out: printed.out, err: "" });
  expect(cat("--to", "delimited")).toMatchObject({ status: 0, bytes: input, err: "" });
});

test("rows cannot hold them either", async () => {
  const input = await recordFile([fromHex("0a0c0a0a0a016112051a030a0107" + "980601")]);
  expect(tfproto("cat -t Example --to rows", { input })).toMatchObject({ status: 1, out: '{"a":7}\n' });
  expect(tfproto("cat -t Example --to csv --drop-unknown", { input })).toMatchObject({ status: 0, err: "" });
});

test("types inside an Any load on demand, and a missing one is named", () => {
  const T = MetaGraphDef_MetaInfoDef;
  const input = T.toBinary(T.create({ anyInfo: anyPack(schemaOf(OpMetadata), OpMetadata.create({ opType: "Add" })) }));
  for (const format of ["json", "text"]) {
    const { out } = tfproto(`cat - -t MetaInfoDef --from binary --to ${format}`, { input });
    expect(out).toContain('"Add"');
    expect(toHex(tfproto(`cat - -t MetaInfoDef --from ${format} --to binary`, { input: out }).bytes)).toBe(
      toHex(input),
    );
  }
  const foreign = T.toBinary(T.create({ anyInfo: { typeUrl: "x/acme.Thing" } }));
  expect(tfproto("cat - -t MetaInfoDef --from binary", { input: foreign })).toMatchObject({
    status: 1,
    err: expect.stringContaining("acme.Thing"),
  });
});

test("-o appears whole or not at all, even over its own input", () => {
  const dir = tempDir();
  const path = join(dir, "traces.jsonl");
  writeFileSync(path, "old");
  const cut = tfproto([...`cat - ${asTraces} --from delimited -o`.split(" "), path], { input: traces.subarray(0, -1) });
  expect([cut.status, readFileSync(path, "utf8"), readdirSync(dir)]).toEqual([1, "old", ["traces.jsonl"]]);
  writeFileSync(path, fixtureText("messages/graph_execution_trace.json"));
  tfproto(["cat", path, ...asTraces.split(" "), "-o", path]);
  expect(readFileSync(path, "utf8").split("\n")).toHaveLength(2);
});

test("--recover salvages records of any type, and says what it skipped", () => {
  const path = join(tempDir(), "saved.tfrecord.gz");
  const { status, err } = tfproto(["cat", "tfrecord/damaged/bad_length_crc.tfrecord", "--recover", "-o", path]);
  expect([status, err]).toEqual([0, expect.stringContaining("from byte 84 to 168")]);
  const whole = fixture("tfrecord/examples.tfrecord");
  expect(concat(gunzipSync(readFileSync(path)))).toEqual(concat(whole.subarray(0, 84), whole.subarray(168)));
  expect(tfproto("cat tfrecord/damaged/bad_length_crc.tfrecord")).toMatchObject({
    status: 1,
    lines: [expect.any(String)],
  });
  expect(tfproto("cat events/logdir/torn/*")).toMatchObject({ status: 0, err: expect.stringContaining("incomplete") });
});

test("a cut gzip file gives its records before the error, also when its type must be found", () => {
  const name = "tfrecord/damaged/no_gzip_trailer.tfrecord.gz";
  const { status, lines, err } = tfproto(["cat", name]);
  expect([status, lines.length, err]).toEqual([1, 3, expect.stringContaining("cut short, at byte 252 (record 3)")]);
  expect(tfproto(["cat", name, "--recover"])).toMatchObject({
    status: 0,
    lines,
    err: expect.stringContaining("cut short"),
  });
  expect(tfproto("cat -", { input: fixture(name).subarray(0, 11) })).toMatchObject({
    status: 1,
    err: expect.stringContaining("cut short"),
  });
});

test("it streams, and a closed pipe or a limit ends it quietly", async () => {
  for (const limit of [[], ["--limit", "1"]]) {
    const child = startTfproto(["cat", "-", "--from", "delimited", ...asTraces.split(" "), ...limit]);
    const exit = once(child, "close");
    let err = "";
    child.stderr.on("data", (text) => {
      err += text;
    });
    child.stdin.on("error", () => {}).write(traces);
    await once(child.stdout, "data");
    child.stdout.destroy();
    child.stdin.write(traces);
    expect([(await exit)[0], err]).toEqual([0, ""]);
  }
});
