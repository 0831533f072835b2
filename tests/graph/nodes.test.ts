import { graphWeights } from "tfproto/checkpoint";
import { listNodes, parseNodeInput, readModel, toAttrValue } from "tfproto/graph";
import { FunctionDef, GraphDef } from "tfproto/mini/tensorflow";
import { expect, test } from "vitest";
import { fixture, fixtureJson, utf8 } from "../support/helpers.js";

test("small constants show the values that TensorFlow was given", async () => {
  const nodes = listNodes(await readModel(fixture("nodes/constants.pb")));
  expect(Object.fromEntries(nodes.map(({ name, attributes }) => [name, attributes.value]))).toEqual({
    ints: "DT_INT32 [2, 2] = [[1, 2], [3, 4]]",
    float: "DT_FLOAT [] = 0.1",
    strings: 'DT_STRING [2] = ["a", "é"]',
    bools: "DT_BOOL [2] = [true, false]",
    complex: "DT_COMPLEX64 [1] = [1-2j]",
    splat: "DT_FLOAT [3] = [7, 7, 7]",
    long: "DT_INT64 [] = 9223372036854775807",
    empty: "DT_FLOAT [0] = []",
    large: "DT_FLOAT [17] tensor",
  });
  expect(nodes.at(-1)).toMatchObject({
    op: "MatMul",
    inputs: ["ints", "ints", "^float"],
    device: "/device:CPU:0",
    attributes: { T: "DT_INT32", transpose_b: "true" },
  });
});

test("a function's nodes keep their original names", () => {
  const { signature, nodeDef } = fixtureJson("messages/function_def.json");
  const definition = FunctionDef.fromBinary(fixture("messages/function_def.binpb"));
  const graph = GraphDef.create({ library: { function: [definition] } });
  expect(listNodes({ graph }, signature.name)).toMatchObject(
    nodeDef.map(({ name, op, input = [], experimentalDebugInfo }) => ({
      name,
      op,
      inputs: input,
      ...experimentalDebugInfo,
    })),
  );
  expect(() => listNodes({ graph }, "other")).toThrow("no function named other");
});

test("a constant that cannot be read says why, and hides no node", () => {
  const tensor = { dtype: 1, tensorShape: { dim: [{ size: 2n }] }, tensorContent: new Uint8Array(3) };
  const graph = GraphDef.create({ node: [{ attr: { value: { value: { case: "tensor", value: tensor } } } }] });
  expect(listNodes({ graph })[0].attributes.value).toMatch(/^DT_FLOAT \[2\] tensor \(.*3 bytes/);
});

test("an attribute's text loses no sign and no byte, and is cut between characters", () => {
  const attr = {
    zero: toAttrValue(-0),
    binary: toAttrValue(Uint8Array.of(0xff, 0, 0x22, 0x61)),
    long: toAttrValue(`a${"é".repeat(150)}`),
  };
  expect(listNodes({ graph: GraphDef.create({ node: [{ attr }] }) })[0].attributes).toEqual({
    zero: "-0",
    binary: 'b"\\xff\\x00\\"a"',
    long: `"a${"é".repeat(99)}"… (301 bytes)`,
  });
});

test("a TensorFlow.js constant, whose values are in another file, is never read as zeros", async () => {
  const json = fixtureJson("json_models/model.json");
  const tensor = { dtype: "DT_FLOAT", tensorShape: { dim: [{ size: "2" }] } };
  json.modelTopology.node = [{ name: "bias", op: "Const", attr: { value: { tensor } } }];
  const model = await readModel(utf8(JSON.stringify(json)));
  expect(listNodes(model)[0].attributes.value).toMatch(/^DT_FLOAT \[2\] tensor \(.*weight files/);
  await expect(graphWeights(model.graph).read("bias")).rejects.toThrow("TensorFlow.js's weight files");
});

test.each([
  ["dense/MatMul", false],
  ["dense/MatMul:1", false],
  ["dense/MatMul:product:0", false],
  ["^dense/MatMul", true],
])("the input %s names its node", (input, isControl) => {
  expect(parseNodeInput(input)).toEqual({ node: "dense/MatMul", isControl });
});
