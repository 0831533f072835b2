import { countOps, listSignatures, readModel } from "tfproto/graph";
import { inspect } from "tfproto/inspect";
import { SavedModel } from "tfproto/tensorflow";
import { expect, test } from "vitest";
import { fixture, fixtureJson, utf8 } from "../support/helpers.js";

const tfjs = fixtureJson("json_models/model.json");
const json = (value) => utf8(JSON.stringify(value));

test.each(["graph.json", "model.json"])("%s is a model", async (name) => {
  const source = fixture(`json_models/${name}`);
  const model = await readModel(source);
  expect([model.format, countOps(model)]).toEqual(["text", { Placeholder: 1, Relu: 1 }]);
  expect(await inspect(source)).toMatchObject({ kind: "model", format: "json", summary: { graphs: [{ nodes: 2 }] } });
});

test("a TensorFlow.js folder gives its signature", async () => {
  const x = { name: "x:0", dtype: "DT_FLOAT", tensorShape: { dim: [{ size: "-1" }, { size: "2" }] }, resourceId: 7 };
  const source = json({ ...tfjs, signature: { inputs: { x } } });
  const model = await readModel([
    { name: "group1-shard1of1.bin", source: new Uint8Array(4) },
    { name: "model.json", source },
  ]);
  expect(listSignatures(model)).toMatchObject([{ inputs: [{ name: "x", shape: [-1, 2], tensor: "x:0" }] }]);
});

test("an unquoted 64-bit integer in a TensorFlow.js model is exact", async () => {
  const text = '{"modelTopology": {"node": [{"name": "a", "op": "A", "attr": {"seed": {"i": 9007199254740993}}}]}}';
  expect((await readModel(utf8(text))).graph.node[0].attr.seed.value.value).toBe(9007199254740993n);
});

test("a meta graph's Any may hold any type that we have", async () => {
  const { metaGraph } = await readModel(fixture("nodes/any_meta.pbtxt"));
  expect(metaGraph.metaInfoDef.anyInfo.typeUrl).toBe("type.googleapis.com/tensorflow.Example");
});

test("a SavedModel as JSON is a model", async () => {
  const saved = SavedModel.create({ metaGraphs: [{ graphDef: { node: [{ name: "a", op: "NoOp" }] } }] });
  expect((await readModel(utf8(SavedModel.toJsonString(saved)))).message).toEqual(saved);
});

test.each([
  [json({ format: "layers-model", modelTopology: { class_name: "Sequential" } }), /layers model/],
  [json({ modelTopology: { node: [{ nmae: "a" }] } }), /modelTopology is not .*nmae/],
  [json(tfjs).subarray(0, 100), /JSON is not valid/],
])("a model.json that cannot be read says why: %#", async (source, message) => {
  await expect(readModel(source)).rejects.toThrow(message);
});

test("other JSON is not taken for a model", async () => {
  for (const value of [
    { version: "1.0", op: "add" },
    { node: "20", tags: [] },
  ])
    expect((await inspect(json(value))).kind).toBe("unknown");
});
