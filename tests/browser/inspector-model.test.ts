import { toAttrValue } from "tfproto/graph";
import { GraphDef } from "tfproto/mini/tensorflow";
import { expect, test } from "vitest";
import { fixtureJson, fixturePath } from "../support/helpers.js";
import { fileWith, useInspector } from "../support/inspector.js";

const openPage = useInspector();
const range = (length) => Array.from({ length }, (_, i) => i);
const graphFile = (node) =>
  fileWith("graph.pb", GraphDef.toBinary(GraphDef.create({ node, versions: { producer: 1 } })));

async function openNode({ page }, query) {
  await page.getByLabel("Search by name or op").fill(query);
  await page.keyboard.press("Enter");
}

/** The label and the place of each box in the drawing. */
async function drawnBoxes(page) {
  await page.locator(".drawing").waitFor();
  const boxes = await page
    .locator(".drawing button")
    .evaluateAll((all) => all.map((box) => [box.ariaLabel, box.getBoundingClientRect().toJSON()]));
  return new Map(boxes);
}

test("nodes are searched by name or op, in the graph and in its functions", async () => {
  const { page, open, rows, shows, screenshots } = await openPage();
  const { graph } = fixtureJson("graphs/saved_model.expected.json").metaGraphs[0];
  await open(fixturePath("graphs/saved_model"));
  await shows("serving_default");
  await page.getByRole("button", { name: "Nodes" }).click();
  await shows(`of ${Object.values(graph.opHistogramWithFunctions).reduce((sum, count) => sum + count)}`);
  await screenshots("model-nodes");
  await page.getByLabel("Search by name or op").fill("varhandleop");
  await expect
    .poll(async () => (await rows()).map(([, op]) => op))
    .toEqual(Array(graph.opHistogram.VarHandleOp).fill("VarHandleOp"));
  await page.getByLabel("Search by name or op").fill("matmul");
  await expect.poll(rows).toContainEqual(["MatMul", "MatMul", expect.any(String), "__inference_predict_4352"]);
});

test("a function is drawn whole, with every edge leading down, and loads its layout only then", async () => {
  const { page, open, click, shows, screenshots } = await openPage();
  const workers = [];
  page.on("worker", (worker) => workers.push(worker));
  await open(fixturePath("graphs/frozen.pb"));
  await click("Functions");
  await shows("cond_true_4777");
  expect(workers).toEqual([]);
  await click("cond_true_4777");
  const boxes = await drawnBoxes(page);
  expect(workers).toHaveLength(1);
  const path = [
    "cond_truediv_add: Input DT_FLOAT",
    "cond/truediv: RealDiv",
    "cond/Identity: Identity",
    "cond_identity: Output DT_FLOAT",
  ];
  expect([...boxes.keys()].sort()).toEqual([...path, "cond/truediv/y: Const"].sort());
  for (const i of range(3)) expect(boxes.get(path[i]).bottom).toBeLessThan(boxes.get(path[i + 1]).top);
  expect(await page.locator(".drawing path").count()).toBe(4);
  await screenshots("model-function");

  await click("cond/truediv/y: Const");
  await shows("DT_FLOAT [] = 10");
  await click("Back to cond_true_4777");
  await shows("It has 3 nodes.");
});

test("the main graph has TensorFlow's nodes, and an attribute leads to its function", async () => {
  const { page, open, click, shows, screenshots } = await openPage();
  await open(fixturePath("graphs/frozen.pb"));
  await click("Draw the main graph");
  const { nodes } = fixtureJson("graphs/frozen.expected.json");
  expect([...(await drawnBoxes(page)).keys()]).toEqual(nodes.map(({ name, op }) => `${name}: ${op}`));
  await screenshots("model-graph");
  const isWholeInSight = () =>
    page.locator(".drawing").evaluate((frame) => frame.scrollHeight <= frame.clientHeight + 1);
  expect(await isWholeInSight()).toBe(false);
  await click("Fit to window");
  expect(await isWholeInSight()).toBe(true);
  await page.locator(".drawing").getByRole("button", { name: /If$/ }).click();
  await drawnBoxes(page);
  await screenshots("model-node");
  await page.getByRole("region", { name: "Attributes" }).getByRole("button", { name: "cond_true_4777" }).click();
  await shows("It has 3 nodes.");
});

test("every input of a node can be opened, and the neighbours that are not drawn are counted", async () => {
  const inspector = await openPage();
  const { page, open, click, rows, shows } = inspector;
  const parts = range(40).map((i) => `part_${i}`);
  const sum = { name: "sum", op: "AddN", input: [...parts, "^gone"] };
  await open(
    graphFile([sum, ...parts.map((name) => ({ name, op: "Placeholder" })), { name: "out", op: "Neg", input: ["sum"] }]),
  );
  await click("and 38 more");
  expect((await rows())[0][2]).toBe(sum.input.join(""));

  await openNode(inspector, "addn");
  const boxes = await drawnBoxes(page);
  expect(boxes.has("out: Neg")).toBe(true);
  await shows(`except ${41 - (boxes.size - 1)} more`);
  const inputs = page.getByRole("region", { name: "Inputs" });
  await inputs.getByRole("button", { name: "and 33 more" }).click();
  await shows("^gone (not in the main graph)");
  await inputs.getByRole("button", { name: "part_39" }).click();
  await page.getByRole("region", { name: "Used by" }).getByRole("button", { name: "sum" }).waitFor();
});

test("every attribute can be opened in full, as text", async () => {
  const inspector = await openPage();
  const { page, open, click, rows, shows } = inspector;
  const long = `${"x".repeat(500)}<b id=injected>end</b>`;
  const attr = {
    binary: toAttrValue(Uint8Array.of(0xff, 0)),
    call: toAttrValue({ name: "elsewhere", attr: { T: toAttrValue("DT_HALF", "type") } }),
    long: toAttrValue(long),
    rate: toAttrValue(0.000446),
    sizes: toAttrValue(range(30), "i"),
    value: toAttrValue({ data: Float32Array.from(range(200), (i) => i / 4), shape: [2, 100] }),
  };
  const experimentalDebugInfo = { originalNodeNames: ["before"], originalFuncNames: ["step"] };
  await open(graphFile([{ name: "node", op: "Custom", device: "/device:GPU:1", attr, experimentalDebugInfo }]));
  await openNode(inspector, "custom");
  await shows("on /device:GPU:1");
  await shows("before in step");
  await click("and 18 more");
  await page.getByRole("button", { name: /more characters/ }).click();
  expect(Object.fromEntries(await rows("dialog"))).toMatchObject({
    binary: "2 bytes: ff 00",
    call: expect.stringContaining("elsewhere (the model does not define it)"),
    T: "DT_HALF",
    long: `"${long}"`,
    rate: "0.000446",
    sizes: `[${range(30).join(", ")}]`,
  });
  expect(await page.locator("#injected").count()).toBe(0);
  await click("Open");
  await page.locator("dialog").last().getByRole("button", { name: "Next" }).click();
  await shows("[1, 99]49.75");
});

test("a graph of 50,000 nodes is drawn around one node, and is not offered whole", async () => {
  const inspector = await openPage();
  const { page, open, click, shows } = inspector;
  await open(graphFile(range(50_000).map((i) => ({ name: `n${i}`, op: "Relu", input: i > 0 ? [`n${i - 1}:0`] : [] }))));
  await click("Draw the main graph");
  await shows("It has 50,000 nodes, which are too many to draw.");
  expect(await page.getByRole("button", { name: "draw them all" }).count()).toBe(0);
  await click("Close");
  await openNode(inspector, "n41234");
  const leftToRight = [...(await drawnBoxes(page))].sort(([, a], [, b]) => a.left - b.left).map(([label]) => label);
  expect(leftToRight).toEqual(range(5).map((i) => `n${41232 + i}: Relu`));
});

test("a node's exact name comes first, with or without its output's number", async () => {
  const inspector = await openPage();
  const { page, open, click } = inspector;
  const names = ["conv/bias/read", "outer/conv/bias", "Conv/Bias", "conv/bias"];
  await open(graphFile(names.map((name) => ({ name, op: "Identity" }))));
  const meanings = { "conv/bias": 3, "conv/bias:0": 3, " ^conv/bias ": 3, "Conv/Bias:1": 2, "OUTER/conv/bias:0": 1 };
  for (const [query, place] of Object.entries(meanings)) {
    await openNode(inspector, query);
    expect([...(await drawnBoxes(page)).keys()]).toEqual([`${names[place]}: Identity`]);
    await click("Close");
  }
});

test("the longest chain that is offered whole can be drawn", async () => {
  const { page, open, click } = await openPage();
  await open(graphFile(range(800).map((i) => ({ name: `n${i}`, op: "Relu", input: i > 0 ? [`n${i - 1}`] : [] }))));
  await click("Draw the main graph");
  await click("draw them all");
  expect((await drawnBoxes(page)).size).toBe(800);
});

test("a loop, and names that are special to JavaScript, are drawn", async () => {
  const { page, open, click, shows } = await openPage();
  await open(
    graphFile([
      { name: "constructor", op: "Merge", input: ["toString"] },
      { name: "toString", op: "NextIteration", input: ["constructor", "^toString"] },
    ]),
  );
  await click("Draw the main graph");
  expect((await drawnBoxes(page)).size).toBe(2);
  expect(await page.locator(".drawing path").count()).toBe(3);
  await shows("A dashed arrow is a control input.");
});
