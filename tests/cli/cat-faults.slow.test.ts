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

test("a wrong type is met with the likely one", () => {
  expect(tfproto("cat hlo/optimized.module.binpb -t GraphDef")).toMatchObject({
    status: 1,
    err: expect.stringContaining("try --type xla.HloModuleProto"),
  });
  expect(tfproto("cat graphs/frozen.pb -t SavedModel")).toMatchObject({
    status: 1,
    err: expect.stringContaining("try --type tensorflow.GraphDef"),
  });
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

test("dropped unknown fields are warned of once, and kept in binary", () => {
  const input = fromHex("0398060103980601");
  expect(tfproto("cat - -t OpMetadata --from delimited", { input }).err.match(/unknown/g)).toHaveLength(1);
  expect(tfproto("cat - -t OpMetadata --from delimited --to delimited", { input })).toMatchObject({
    bytes: input,
    err: "",
  });
});

test("types inside an Any load on demand, and a missing one is named", () => {
  const T = MetaGraphDef_MetaInfoDef;
  const input = T.toBinary(T.create({ anyInfo: anyPack(OpMetadata.schema, OpMetadata.create({ opType: "Add" })) }));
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
