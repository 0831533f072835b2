// Other people's files, which are not ours to commit. TFPROTO_REFERENCE names the folder that holds `public`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readSummaries } from "tfproto/events";
import { listFunctions, listSignatures, readModel } from "tfproto/graph";
import { listInstructions, readHloModule } from "tfproto/hlo";
import { inspect } from "tfproto/inspect";
import { Example } from "tfproto/mini/tensorflow";
import { openDirectory, openFile } from "tfproto/node";
import { fromExample, readMessages, readRecords } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { asExpected, collect, concat, listening, referenceFolder, sha256 } from "../support/helpers.js";

const { entries } = JSON.parse(readFileSync(join(referenceFolder, "public/expected.json"), "utf8"));
const entryOf = (id) => entries.find((entry) => entry.id === id);
const fileOf = (entry, n = 0) => openFile(join(referenceFolder, "public", entry.files[n].file));

test.each(entries.filter(({ expected }) => expected.records))("$id has TensorFlow's records", async (entry) => {
  const { records, compression, payloadSha256 } = entry.expected;
  expect(sha256(concat(...(await collect(readRecords(fileOf(entry))))))).toBe(payloadSha256);
  const type = { events: "tensorflow.Event", "tfrecord-example": "tensorflow.Example", tfrecord: null }[entry.kind];
  expect(await inspect(fileOf(entry))).toMatchObject({ type, records, compression });
});

test.each(entries.filter(({ kind }) => kind === "events"))("$id has TensorFlow's tags and values", async (entry) => {
  const options = listening();
  const summaries = await collect(readSummaries(fileOf(entry), options));
  expect(new Set(summaries.map(({ tag }) => tag))).toEqual(new Set(Object.keys(entry.expected.tags)));
  for (const [tag, { count, lastStep, lastValue, plugin }] of Object.entries(entry.expected.tags)) {
    const points = summaries.filter((summary) => summary.tag === tag);
    const content =
      typeof lastValue === "number" ? { value: lastValue } : { kind: plugin === "hparams" ? plugin : "other" };
    expect([points.length, points.at(-1)]).toMatchObject([count, { step: BigInt(lastStep), ...content }]);
  }
  expect(options.warnings).toEqual([]);
});

test("a gzip shard's first Example", async () => {
  const entry = entryOf("examples-gzip");
  const [first] = await collect(readMessages(Example, fileOf(entry)));
  for (const [name, feature] of Object.entries(entry.expected.firstRecord))
    expect(fromExample(first)[name].map(asExpected)).toEqual(feature.first);
});

test.each([
  ["graph-binary", 0, "GraphDef", (expected) => expected],
  ["graph-text", 0, "GraphDef", (expected) => expected],
  ["savedmodel-tf2", 0, "SavedModel", (expected) => expected.metaGraphs[0]],
  ["checkpoint-tf1", 2, "MetaGraphDef", (expected) => expected.metaGraph],
])("%s has TensorFlow's nodes, functions and signatures", async (id, n, type, pick) => {
  const file = fileOf(entryOf(id), n);
  const { nodes, functions, functionNodes, signatures = {} } = pick(entryOf(id).expected);
  const model = await readModel(file);
  const list = listFunctions(model);
  expect([model.graph.node.length, list.length, list.reduce((sum, { nodeCount }) => sum + nodeCount, 0)]).toEqual([
    nodes,
    functions,
    functionNodes,
  ]);
  expect(listSignatures(model).map(({ name }) => name)).toEqual(
    Object.keys(signatures).filter((name) => !name.startsWith("__")),
  );
  expect((await inspect(file)).type).toBe(`tensorflow.${type}`);
  expect(tfproto(["cat", file.path])).toMatchObject({ status: 0, lines: [expect.any(String)] });
});

test("an HLO module and a profile", async () => {
  const hlo = entryOf("hlo-module");
  expect(listInstructions(await readHloModule(fileOf(hlo)))).toHaveLength(hlo.expected.instructions);
  expect(await inspect(fileOf(hlo))).toMatchObject({
    type: hlo.expected.message,
    summary: { opcodes: hlo.expected.opcodes },
  });
  const [{ name, lines, events }] = entryOf("profile-cpu").expected.planes;
  expect(await inspect(fileOf(entryOf("profile-cpu")))).toMatchObject({
    type: "tensorflow.profiler.XSpace",
    summary: { planes: [{ name, lines, events }] },
  });
});

test("the small files beside a SavedModel are named", async () => {
  const kinds = {};
  for (const { name, source } of await openDirectory(join(referenceFolder, "public/savedmodel-tf2")))
    kinds[name] = (await inspect(source)).kind;
  expect(kinds).toEqual({
    "fingerprint.pb": "fingerprint",
    "saved_model.pb": "model",
    "variables/variables.data-00000-of-00001": "unknown",
    "variables/variables.index": "checkpoint",
  });
});

test("a SavedModel whose last field comes first is called cut, when it is", async () => {
  const bytes = readFileSync(join(referenceFolder, "public/savedmodel-tf2/saved_model.pb"));
  for (const size of [1000, bytes.length - 1])
    expect(await inspect(bytes.subarray(0, size))).toMatchObject({ kind: "model", problem: { code: "truncated" } });
});
