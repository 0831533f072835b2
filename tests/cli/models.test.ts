import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { PredictionLog } from "tfproto/mini/tensorflow/serving";
import { toTensorProto } from "tfproto/tensor";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { fixture } from "../support/helpers.js";
import { recordFile } from "../support/records.js";
import { tempDir } from "../support/temp-dir.js";

test("functions lists a model's functions", () => {
  expect(tfproto("functions graphs/frozen.pbtxt --json").json()[1]).toEqual({
    name: "cond_true_4777",
    inputs: [{ name: "cond_truediv_add", type: "DT_FLOAT" }],
    outputs: [{ name: "cond_identity", type: "DT_FLOAT" }],
    nodeCount: 3,
  });
});

test("nodes lists the nodes that match, of the graph or of a function", () => {
  expect(tfproto("nodes nodes/constants.pb MatMul").out).toMatch(
    /^product = MatMul\(ints, ints, \^float\).*\n +T +DT_INT32\n/,
  );
  expect(tfproto("nodes graphs/frozen.pb --function cond_true_4777 --json").json()).toHaveLength(3);
});

test("a pattern finds the nodes of functions too, and says where each is", () => {
  expect(tfproto("nodes graphs/frozen.pb RealDiv").out).toMatch(/^cond\/truediv@cond_true_4777 = RealDiv\(/);
  expect(tfproto("nodes graphs/frozen.pb RealDiv --json").json()).toMatchObject([
    { name: "cond/truediv", function: "cond_true_4777" },
  ]);
});

test.each([
  [1000, false],
  [1001, true],
])("info points out Serving's limit for %i warm-up requests: %s", async (count, isOver) => {
  const request = { modelSpec: { name: "ranker" }, inputs: { ids: toTensorProto({ data: [1] }) } };
  const log = PredictionLog.toBinary(PredictionLog.create({ logType: { case: "predictLog", value: { request } } }));
  const { out } = tfproto("info", { input: await recordFile(Array(count).fill(log)) });
  expect(out).toContain("ranker");
  expect(out.includes("Serving's limit")).toBe(isOver);
});

test.each([
  ["gzipped, beside its debug info", "saved_model.pb.gz", gzipSync],
  ["in a version's folder", "1/saved_model.pb", (bytes) => bytes],
])("every command finds the same model in a folder: %s", (_, name, pack) => {
  const folder = tempDir();
  const home = dirname(join(folder, name));
  mkdirSync(join(home, "debug"), { recursive: true });
  writeFileSync(join(folder, name), pack(fixture("graphs/saved_model/saved_model.pb")));
  writeFileSync(join(home, "debug/saved_model_debug_info.pb"), "\n\x08train.py");
  expect(tfproto(["cat", folder]).json()).toMatchObject([{ savedModelSchemaVersion: "1" }]);
  expect(tfproto(["info", folder, "--json"]).json()).toMatchObject([{ path: join(folder, name), kind: "model" }]);
  expect(tfproto(["functions", folder, "--json"]).json()).toHaveLength(10);
  expect(tfproto(["weights", folder]).out).toContain(`${name}: `);
});
