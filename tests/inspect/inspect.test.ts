import { gzipSync } from "node:zlib";
import { inspect } from "tfproto/inspect";
import { Example, SequenceExample } from "tfproto/mini/tensorflow";
import { readRecords, toExample, toSequenceExample } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import {
  collect,
  concat,
  fixture,
  fixtureFiles,
  fixtureJson,
  fixtureNames,
  fromHex,
  noise,
  utf8,
} from "../support/helpers.js";
import { recordFile } from "../support/records.js";

const dataFiles = (folder) => fixtureNames(folder).filter((name) => !name.endsWith(".json"));

test.each(dataFiles("tfrecord").filter((name) => !name.includes("empty_file")))(
  "%s has TensorFlow's type and count",
  async (name) => {
    const { message, records, compression } = fixtureJson(`tfrecord/${name}.expected.json`);
    const found = await inspect(fixture(`tfrecord/${name}`));
    expect(found).toMatchObject({
      type: message,
      records: records.length,
      format: "tfrecord",
      compression: compression?.toLowerCase() ?? "none",
    });
    expect(found.problem?.offset).toBe(name.startsWith("damaged") ? 84 * records.length : undefined);
  },
);

test("logs and dumps are known with or without their first record", async () => {
  for (const [folder, type] of [
    ["events/logdir/tf1", "tensorflow.Event"],
    ["events/logdir/tf2", "tensorflow.Event"],
    ["tfdbg/shape", "tensorflow.DebugEvent"],
  ]) {
    for (const { name, source } of fixtureFiles(folder)) {
      const records = await collect(readRecords(source));
      expect(await inspect(source), name).toMatchObject({ type, records: records.length });
      if (records.length > 1) expect((await inspect(await recordFile(records.slice(1)))).type, name).toBe(type);
    }
  }
});

test.each([
  ["graphs/frozen.pb", "tensorflow.GraphDef", "binary"],
  ["graphs/frozen.pbtxt", "tensorflow.GraphDef", "text"],
  ["graphs/saved_model/saved_model.pb", "tensorflow.SavedModel", "binary"],
  ["hlo/jax_optimized.module.binpb", "xla.HloModuleProto", "binary"],
  ["hlo/optimized.hloproto.binpb", "xla.HloProto", "binary"],
  ["messages/traces.delimited", "tensorflow.GraphExecutionTrace", "delimited"],
])("%s is %s, gzipped or not", async (name, type, format) => {
  const found = await inspect(fixture(name));
  expect(found).toMatchObject({ type, format, compression: "none" });
  expect(await inspect(gzipSync(fixture(name)))).toEqual({ ...found, compression: "gzip" });
});

test("a file whose first rows have no feature lists is still of SequenceExamples", async () => {
  const rows = [
    Example.toBinary(toExample({ a: 1 })),
    SequenceExample.toBinary(toSequenceExample({ featureLists: { b: [[1n, 2n]] } })),
  ];
  expect(await inspect(await recordFile(rows))).toMatchObject({
    type: "tensorflow.SequenceExample",
    summary: { features: [{ name: "a" }, { name: "b", maxLength: 2 }] },
  });
});

test("weak evidence lists candidates, and picks none", async () => {
  expect(await inspect(fixture("messages/tensor_metadata.binpb"))).toMatchObject({
    type: null,
    candidates: expect.arrayContaining(["tensorflow.tf2xla.TensorMetadata"]),
  });
  for (const name of dataFiles("tensors")) expect((await inspect(fixture(`tensors/${name}`))).type).toBeNull();
  for (let seed = 0; seed < 500; seed++) expect((await inspect(noise(seed + 1, seed))).type).toBeNull();
});

test.each([
  [concat(fromHex("89504e470d0a1a0a"), noise(50)), /PNG/],
  [concat(fromHex("504b0304"), fixture("tfrecord/examples.tfrecord")), /zip/],
  [utf8("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"), /Git LFS/],
  [new Uint8Array(), /empty/],
  [concat(fromHex("fd377a585a00"), noise(50)), /xz/],
  [concat(utf8("BZh91AY&SY"), noise(50)), /bzip2/],
  [utf8("x = 1, as zlib's header also starts\n"), /text/],
  [utf8("version: 2\nname: a YAML file\n"), /text/],
  [fixture("graphs/saved_model/variables/variables.index"), /checkpoint/],
])("a plain answer: %#", async (source, description) => {
  expect(await inspect(source)).toMatchObject({
    type: null,
    compression: "none",
    description: expect.stringMatching(description),
  });
});

test("a file that was gzipped twice is called so", async () => {
  expect((await inspect(gzipSync(fixture("tfrecord/examples.tfrecord.gz")))).description).toMatch(/gzipped twice/);
});

test("maxRecords stops early", async () => {
  expect((await inspect(fixture("tfrecord/examples.tfrecord.gz"), { maxRecords: 3 })).records).toBe(3);
});
