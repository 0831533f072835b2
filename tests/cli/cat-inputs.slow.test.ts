// What `cat` takes beside a plain file of a shipped type. Every case starts the command, so these are not quick.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TensorProto } from "tfproto/mini/tensorflow";
import { PredictionLog } from "tfproto/mini/tensorflow/serving";
import { readRecords } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { bin, tfproto } from "../support/cli.js";
import { collect, fixture, fixturePath, noise, root } from "../support/helpers.js";
import { recordFile } from "../support/records.js";
import { tempDir } from "../support/temp-dir.js";
import { run } from "../support/tools.js";

/** What protoc was given to encode as own_schema/row.binpb. */
const ROW = {
  userId: "9007199254740993",
  example: { features: { feature: { a: { int64List: { value: ["1"] } } } } },
  part: { label: { text: "x" }, "[acme.serial]": "9007199254740993" },
  any: { "@type": "type.googleapis.com/acme.Event", what: "w" },
  code: "ABORTED",
};
const row = fixture("own_schema/row.binpb");
const catRows = (schema, input, ...flags) => tfproto(["cat", "--schema", schema, "-t", "Row", ...flags], { input });

test.each(["with_imports", "without_imports"])("protoc's set %s reads a user's message", (name) => {
  const result = catRows(`own_schema/${name}.binpb`, row);
  expect([result.json(), result.err]).toEqual([[ROW], ""]);
});

test.each(["set.binpb", "set.json", "set.binpb.gz --exclude-imports"])("buf build -o %s does too", (flags) => {
  const cwd = tempDir();
  cpSync(fixturePath("own_schema"), join(cwd, "mine"), { recursive: true });
  cpSync(join(root, "proto"), join(cwd, "theirs"), { recursive: true });
  writeFileSync(
    join(cwd, "buf.yaml"),
    JSON.stringify({ version: "v2", modules: [{ path: "mine" }, { path: "theirs" }] }),
  );
  run(join(root, "node_modules/.bin/buf"), ["build", "mine", "-o", ...flags.split(" ")], { cwd });
  expect(catRows(join(cwd, flags.split(" ")[0]), row).json()).toEqual([ROW]);
});

test.each(["json", "text", "delimited", "tfrecord"])("a user's message survives %s", (format) => {
  const schema = "own_schema/with_imports.binpb";
  expect(catRows(schema, catRows(schema, row, "--to", format).bytes, "--to", "binary").bytes).toEqual(row);
});

test("a short name means the user's type first, and tfproto's types stay in reach", () => {
  const cat = (type, input) => tfproto(`cat --schema own_schema/with_imports.binpb -t ${type}`, { input }).json();
  expect(cat("Event", 'what: "w"')).toEqual([{ what: "w" }]);
  expect(cat("tensorflow.Event", "step: 1")).toEqual([{ step: "1" }]);
});

test.each([
  ["row_alone.binpb", /acme.Part not found; it leaves out .*part.proto/],
  ["row.proto", /cannot read this as a descriptor set.*buf build/],
  ["row.binpb", /buf build/],
])("--schema %s says what is wrong", (name, message) => {
  expect(catRows(`own_schema/${name}`, row)).toMatchObject({ status: 1, out: "", err: expect.stringMatching(message) });
});

test.each([
  ["companions/label_map.pbtxt", { item: [{ name: "cat", id: 1 }, { displayName: "dog" }] }],
  ["companions/models.config", { modelConfigList: { config: [{ name: "ranker" }, { name: "tagger" }] } }],
  ["graphs/saved_model", { metaGraphs: [{ metaInfoDef: { tags: ["serve"] } }] }],
  ["json_models/model.json", { node: [{ op: "Placeholder" }, { op: "Relu" }] }],
])("%s needs no --type", (path, expected) => {
  expect(tfproto(["cat", path]).json()).toMatchObject([expected]);
});

test("a warm-up file needs no --type", async () => {
  const request = { modelSpec: { name: "ranker" } };
  const log = PredictionLog.create({ logType: { case: "predictLog", value: { request } } });
  const input = await recordFile([PredictionLog.toBinary(log)]);
  expect(tfproto("cat", { input }).json()).toEqual([{ predictLog: { request } }]);
});

test("a recognised stream becomes records with no --type", async () => {
  const { bytes } = tfproto("cat messages/traces.delimited --to tfrecord");
  expect(await collect(readRecords(bytes))).toHaveLength(18);
});

test("a file that holds no messages is named, with no advice to give a type", () => {
  expect(tfproto("cat graphs/saved_model/variables/variables.index").err).toMatch(
    /index of a TensorFlow checkpoint\n$/,
  );
});

test.each(["train.record", "TRAIN.TFRECORDS", "a.tfrec.GZ", "a.tfrecord-00000-of-00002"])(
  "-o %s writes records",
  async (name) => {
    const path = join(tempDir(), name);
    expect(tfproto(["cat", "tfrecord/examples.tfrecord", "-o", path])).toMatchObject({ status: 0, err: "" });
    const expected = await collect(readRecords(fixture("tfrecord/examples.tfrecord")));
    expect(await collect(readRecords(new Uint8Array(readFileSync(path))))).toEqual(expected);
    expect(readFileSync(path)[0] === 0x1f).toBe(name.endsWith("GZ"));
  },
);

test("an output name that means no format needs --to, unless it is a device's", () => {
  const path = join(tempDir(), "train.parquet");
  const cat = (...flags) => tfproto(["cat", "tfrecord/examples.tfrecord", "-o", ...flags]);
  expect([cat(path), existsSync(path)]).toMatchObject([
    { status: 2, err: expect.stringContaining("give --to") },
    false,
  ]);
  expect(cat(`${path}@2`).status).toBe(2);
  expect(cat(path, "--to", "json").status).toBe(0);
  expect(cat("/dev/stdout")).toMatchObject({ status: 0, out: readFileSync(path, "utf8") });
});

test("-o replaces its input by another format only if --to asks for that", () => {
  const path = join(tempDir(), "data.json");
  cpSync(fixturePath("tfrecord/examples.tfrecord"), path);
  expect(tfproto(["cat", path, "-o", path]).status).toBe(2);
  expect(new Uint8Array(readFileSync(path))).toEqual(fixture("tfrecord/examples.tfrecord"));
  expect(tfproto(["cat", path, "-o", path, "--to", "json"]).status).toBe(0);
  expect(readFileSync(path, "utf8")).toMatch(/^\{"features"/);
});

test("a TensorFlow.js model is not replaced by its bare graph", () => {
  const path = join(tempDir(), "model.json");
  cpSync(fixturePath("json_models/model.json"), path);
  expect(tfproto(["cat", path, "--pretty", "-o", path]).status).toBe(2);
  expect(new Uint8Array(readFileSync(path))).toEqual(fixture("json_models/model.json"));
});

function catInSmallHeap(input, flags) {
  const args = ["--max-old-space-size=150", bin, "cat", ...flags.split(" ")];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { input, maxBuffer: 1e9 });
  return { status, size: stdout.length, err: `${stderr}` };
}

test.each(["json", "text"])("8 MB of weights print as %s in a heap of 150 MB", (format) => {
  const tensor = TensorProto.toBinary(TensorProto.create({ dtype: 1, tensorContent: noise(8e6) }));
  const { status, size } = catInSmallHeap(tensor, `-t TensorProto --to ${format}`);
  expect([status, size > 8e6]).toEqual([0, true]);
});

test.each([
  ["empty nodes", () => Buffer.alloc(1e7, Buffer.of(10, 0)), "-t GraphDef --from binary"],
  ["empty nodes in JSON", () => `{"node":[{}${",{}".repeat(3e6)}]}`, "-t GraphDef"],
  ["one long string", () => `tensor_content: "${"a".repeat(3e7)}"`, "-t TensorProto"],
  [
    "numbers to print",
    () => TensorProto.toBinary(TensorProto.create({ intVal: Array(2e6).fill(1) })),
    "-t TensorProto --to text",
  ],
])("%s past the heap are refused, and do not abort the process", (_, makeInput, flags) => {
  expect(catInSmallHeap(makeInput(), flags)).toMatchObject({
    status: 1,
    err: expect.stringContaining("max-old-space-size"),
  });
});

test.each([
  ["info", "graphs/frozen.pb"],
  ["nodes", "graphs/frozen.pb"],
  ["functions", "graphs/saved_model/saved_model.pb"],
  ["verify", "tfrecord/examples.tfrecord"],
])("%s, too, reads stdin when it is given no file", (command, name) => {
  const out = tfproto([command, name]).out.replace(name, "<stdin>");
  expect(tfproto([command], { input: fixture(name) })).toMatchObject({ status: 0, out });
});
