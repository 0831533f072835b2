import { inspect } from "tfproto/inspect";
import { Event, Example } from "tfproto/mini/tensorflow";
import { PredictionLog } from "tfproto/mini/tensorflow/serving";
import { toTensorProto } from "tfproto/tensor";
import { toExample } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { fixture, utf8 } from "../support/helpers.js";
import { recordFile } from "../support/records.js";

const ops = { ops: ["AddV2", "NoOp", "Relu"] };

test.each([
  ["companions/checkpoint", "checkpoint-state", { latest: "ckpt-2", checkpoints: ["ckpt-1", "ckpt-2"] }],
  ["companions/ops.pb", "op-list", ops],
  ["companions/ops.pbtxt", "op-list", ops],
  ["companions/projector_config.pbtxt", "projector", { embeddings: [{ metadataPath: "metadata.tsv" }] }],
  [
    "companions/label_map.pbtxt",
    "label-map",
    {
      labels: [
        { id: 1, name: "cat" },
        { id: 2, displayName: "dog" },
      ],
    },
  ],
  [
    "companions/models.config",
    "serving-config",
    { models: [{ name: "ranker", versions: "42, 43", labels: { stable: "42" } }, { versions: "latest 1" }] },
  ],
  ["graphs/saved_model/fingerprint.pb", "fingerprint", { uuid: "14903743512488449183" }],
  [
    "graphs/saved_model/debug/saved_model_debug_info.pb",
    "debug-info",
    { files: expect.arrayContaining([expect.stringMatching(/\.py$/)]) },
  ],
])("%s is of the kind %s", async (name, kind, summary) => {
  const found = await inspect(fixture(name));
  expect(found).toMatchObject({ kind, summary: { kind, ...summary } });
  expect(found.problem).toBeUndefined();
});

test.each([
  ["", "empty"],
  ["item one: milk\n", "text"],
  ["[1, 2]", "unknown"],
  ["%PDF-1.7", "foreign"],
  ['{"modelTopology": {"class_name": "Sequential"}}', "foreign"],
])("%j is of the kind %s", async (text, kind) => {
  expect(await inspect(utf8(text))).toMatchObject({ kind, type: null });
});

test("a label map with a fault is still named, with the line", async () => {
  expect(await inspect(utf8("item {\n  id: 1\n  nmae: 'cat'\n}\n"))).toMatchObject({
    kind: "label-map",
    problem: { message: expect.stringContaining("line 3") },
  });
});

test("a warm-up file's requests are grouped, with or without a model's name", async () => {
  const predict = { case: "predictLog", value: { request: { inputs: { ids: toTensorProto({ data: [1, 2] }) } } } };
  const input = { kind: { case: "exampleList", value: { examples: [toExample({ a: 1 })] } } };
  const classify = { case: "classifyLog", value: { request: { modelSpec: { name: "ranker" }, input } } };
  const fileOf = (...logs) =>
    recordFile(logs.map((logType) => PredictionLog.toBinary(PredictionLog.create({ logType }))));
  expect((await inspect(await fileOf(predict, classify, predict))).summary.requests).toEqual([
    { method: "Predict", model: "", signature: "serving_default", inputs: ["ids"], count: 2 },
    { method: "Classify", model: "ranker", signature: "serving_default", inputs: [], count: 1 },
  ]);
  // These bytes also decode as a SequenceExample.
  expect((await inspect(await fileOf(classify))).kind).toBe("warmup");
  expect((await inspect(await recordFile([Example.toBinary(toExample({ a: 1 }))]))).kind).toBe("examples");
});

test("a log whose only event has nothing but a time is a log", async () => {
  const log = await recordFile([Event.toBinary(Event.create({ wallTime: 1548797801.5 }))]);
  expect(await inspect(log)).toMatchObject({ kind: "events", records: 1 });
});

test.each([
  "keras/weights.data-00000-of-00001",
  "sharded/model.data-00001-of-00003",
  "tf1/model.ckpt-200.data-00000-of-00001",
])("%s is a checkpoint's data file", async (name) => {
  const found = await inspect({ name, source: fixture(`checkpoints/${name}`) });
  expect([found.kind, found.type, found.problem]).toEqual(["checkpoint-data", null, undefined]);
});

test("records stay records under the name of a checkpoint's data file", async () => {
  const found = await inspect({ name: "train.data-00000-of-00001", source: fixture("tfrecord/examples.tfrecord") });
  expect(found.kind).toBe("examples");
});

test("keras_metadata.pb is known, and its objects are counted", async () => {
  expect(await inspect(fixture("companions/keras_metadata.pb"))).toMatchObject({
    kind: "keras-metadata",
    type: "third_party.tensorflow.python.keras.protobuf.SavedMetadata",
    summary: { objects: { _tf_keras_sequential: 1, _tf_keras_layer: 2 } },
  });
});
