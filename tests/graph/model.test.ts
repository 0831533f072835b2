import { gzipSync } from "node:zlib";
import { toText } from "@bufbuild/protobuf/txtpb";
import { countOps, describeFunction, listFunctions, listSignatures, readModel } from "tfproto/graph";
import { FunctionDef, GraphDef, MetaGraphDef, SavedModel } from "tfproto/tensorflow";
import { expect, test } from "vitest";
import { fixture, fixtureFiles, fixtureJson, fixtureText, utf8 } from "../support/helpers.js";
import { schemaOf } from "../support/schemas.js";

const [expectedMeta] = fixtureJson("graphs/saved_model.expected.json").metaGraphs;
const frozen = fixtureJson("graphs/frozen.expected.json").graph;
const savedBytes = fixture("graphs/saved_model/saved_model.pb");
const saved = SavedModel.fromBinary(savedBytes);
const text = fixtureText("graphs/frozen.pbtxt");

test.each([
  ["a SavedModel's directory", fixtureFiles("graphs/saved_model"), SavedModel, expectedMeta.graph],
  ["a text SavedModel", utf8(toText(schemaOf(SavedModel), saved)), SavedModel, expectedMeta.graph],
  ["a MetaGraphDef", MetaGraphDef.toBinary(saved.metaGraphs[0]), MetaGraphDef, expectedMeta.graph],
  ["a text MetaGraphDef", utf8(toText(schemaOf(MetaGraphDef), saved.metaGraphs[0])), MetaGraphDef, expectedMeta.graph],
  ["a gzipped GraphDef", gzipSync(fixture("graphs/frozen.pb")), GraphDef, frozen],
  ["a text GraphDef from Windows", utf8(`\uFEFF\r\n# a comment\r\n${text.replaceAll("\n", "\r\n")}`), GraphDef, frozen],
])("%s has TensorFlow's functions and ops", async (_, source, type, graph) => {
  const model = await readModel(source);
  expect(model.message.$typeName).toBe(type.typeName);
  expect(countOps(model)).toEqual(graph.opHistogramWithFunctions);
  const names = (list) => list.map(({ name }) => name);
  expect(
    listFunctions(model).map(({ name, inputs, outputs, nodeCount }) => [
      name,
      names(inputs),
      names(outputs),
      nodeCount,
    ]),
  ).toEqual(
    Object.entries(graph.functions).map(([name, { inputs, outputs, opHistogram }]) => [
      name,
      inputs,
      outputs,
      Object.values(opHistogram).reduce((a, b) => a + b),
    ]),
  );
});

test("signatures are TensorFlow's, without the loader's own", async () => {
  const tensors = (infos) =>
    Object.entries(infos).map(([name, { name: tensor, dtype, shape }]) => ({ name, dtype, shape, tensor }));
  expect(listSignatures(await readModel(savedBytes))).toEqual(
    ["halve", "serving_default"].map((name) => {
      const { method, inputs, outputs } = expectedMeta.signatures[name];
      return { name, method, inputs: tensors(inputs), outputs: tensors(outputs) };
    }),
  );
});

test("a function in full has its calls, returns and origins", async () => {
  const model = await readModel(savedBytes);
  expect(describeFunction(model, "__inference_halve_4407").calls).toEqual([
    expect.stringMatching(/^while_body/),
    expect.stringMatching(/^while_cond/),
  ]);
  expect(describeFunction(model, "nothing")).toBeUndefined();

  const expected = fixtureJson("messages/function_def.json");
  const graph = GraphDef.create({
    library: { function: [FunctionDef.fromBinary(fixture("messages/function_def.binpb"))] },
  });
  const detail = describeFunction({ graph }, expected.signature.name);
  expect([detail.returns, detail.controlReturns]).toEqual([expected.ret, expected.controlRet]);
  expect(detail.nodes.map(({ originalNodeNames }) => originalNodeNames)).toEqual(
    expected.nodeDef.map((node) => node.experimentalDebugInfo?.originalNodeNames ?? []),
  );
});

test("types that come from attributes, and unknown ones, have names", () => {
  const inputArg = [{ type: 99 }, { typeAttr: "T", numberAttr: "N" }, { typeListAttr: "Tin" }];
  const [{ inputs }] = listFunctions({
    graph: GraphDef.create({ library: { function: [{ signature: { inputArg } }] } }),
  });
  expect(inputs.map(({ type }) => type)).toEqual(["DataType(99)", "N * T", "Tin"]);
});

test("among several meta graphs, tags choose", async () => {
  const two = SavedModel.clone(saved);
  two.metaGraphs.push(
    MetaGraphDef.create({ metaInfoDef: { tags: ["serve", "gpu"] }, graphDef: { node: [{ name: "a", op: "NoOp" }] } }),
  );
  await expect(readModel(SavedModel.toBinary(two))).rejects.toThrow("[serve], [gpu,serve]");
  expect(countOps(await readModel(SavedModel.toBinary(two), { tags: ["gpu", "serve"] }))).toEqual({ NoOp: 1 });
  await expect(readModel(savedBytes, { tags: ["train"] })).rejects.toThrow(/no meta graph has the tags \[train\]/);
});

test.each([
  [savedBytes.subarray(0, 9000), /the input ends inside a field/],
  [fixture("hlo/optimized.hloproto.binpb"), /not a SavedModel/],
  [fixture("messages/function_def.binpb"), /not a SavedModel/],
  [new Uint8Array(), /empty/],
  [utf8("version https://git-lfs.github.com/spec/v1\n"), /Git LFS pointer/],
  [Buffer.from(`\uFEFF${text}`, "utf16le"), /UTF-16/],
  [utf8('node {\n  name: "a"\n}\nnode {\n  nmae: "b"\n}\nnode {\n}\n'), /line 5: unknown field "nmae"/],
  [utf8('node {\n  name: "a"\n}\nnode {\n  name: "b"\n'), /line 5: /],
])("what is no model is refused, with the cause: %#", async (source, message) => {
  await expect(readModel({ name: "model", source })).rejects.toMatchObject({
    file: "model",
    message: expect.stringMatching(message),
  });
});
