// The messages view: picking a type, the trees, and JSON to download.

import { gzipSync } from "node:zlib";
import { anyPack } from "@bufbuild/protobuf/wkt";
import { CollectionDef, GraphDef, NodeDef } from "tfproto/tensorflow";
import { expect, test } from "vitest";
import { concat, fixture, fixtureJson, fixturePath, fromHex } from "../support/helpers.js";
import { fileWith, useInspector } from "../support/inspector.js";
import { IN_HEADER, IN_PAYLOAD, numberedRecords, withByteFlipped } from "../support/inspector-shards.js";
import { schemaOf } from "../support/schemas.js";

const openPage = useInspector();
const TRACES = fixture("messages/traces.delimited");

async function enterType(page, name) {
  await page.getByLabel("Type").fill(name);
  await page.keyboard.press("Enter");
}

test("a short name and Enter picks the type, its tree opens, and its JSON downloads", async () => {
  const { page, open, shows, download, screenshots } = await openPage();
  await open(fileWith("op.gz", gzipSync(fixture("messages/op_metadata.binpb"))));
  await page.getByRole("button", { name: "xla.OpMetadata" }).waitFor();
  await enterType(page, " OpMetadata");
  await page.locator("summary", { hasText: "profileInfo" }).last().press("Enter");
  await shows("relativeSpeedup");
  expect(await page.getByLabel("Type").inputValue()).toBe("xla.OpMetadata");
  await screenshots("messages");
  const { name, bytes } = await download("Download JSON");
  expect([name, JSON.parse(bytes)]).toEqual(["op.gz.json", fixtureJson("messages/op_metadata.json")]);
});

test("the wait for a type's schema is shown", async () => {
  const { page, open, shows } = await openPage();
  await open(fileWith("op", fixture("messages/op_metadata.binpb")));
  await page.getByLabel("Type").waitFor();
  const isTold = shows("Loading this type…");
  await page.route("**/*.js", (route) => isTold.then(() => route.continue()));
  await enterType(page, "OpMetadata");
  await isTold;
  await shows("profileInfo");
  expect(await page.getByText("Loading this type…").count()).toBe(0);
});

test("a name that means several types, or none, offers some", async () => {
  const { page, open, shows, click } = await openPage();
  await open(fixturePath("messages/op_metadata.binpb"));
  await enterType(page, "TensorMetadata");
  await shows("Several types are named TensorMetadata.");
  await enterType(page, "opmeta");
  await shows("No type is named opmeta.");
  await click("xla.OpMetadata");
  await shows("opType");
});

test("a stream in two gzip members is counted whole, paged both ways, and saved whole", async () => {
  const { open, shows, click, download } = await openPage();
  await open(fileWith("traces", concat(gzipSync(TRACES), gzipSync(TRACES))));
  await shows("1–25 of 36");
  await click("Next");
  await shows("#35");
  await click("Previous");
  await shows("#0");
  const { name, bytes } = await download("Download JSON");
  expect([name, `${bytes}`.trimEnd().split("\n").length]).toEqual(["traces.jsonl", 36]);
});

test("a cut file shows what came before the cut, and says where it is", async () => {
  const { open, shows } = await openPage();
  await open(fileWith("cut.delimited", TRACES.subarray(0, -3)));
  await shows(/^Cut short: .*at byte \d+ \(record 17\)/);
  await shows("1–17 of 17");
  await open(fileWith("cut.pb", fixture("graphs/saved_model/saved_model.pb").subarray(0, 9000)));
  await shows(/^Cut short: .* in tensorflow.SavedModel.meta_graphs/);
});

test("no fault names an option of the library", async () => {
  const { page, open, shows } = await openPage();
  const notices = async () => (await page.locator(".notice").allTextContents()).join();
  await open(fileWith("huge", concat(TRACES, fromHex("ffffffff07"))));
  await shows(/^Too large for this page/);
  expect(await notices()).not.toMatch(/max[A-Z]/);
  await open(fileWith("odd", fromHex("ff00ff00ff")));
  await enterType(page, "GraphDef");
  await shows("Pick a format");
  expect(await notices()).not.toMatch(/option/);
  let attr = {};
  for (let depth = 0; depth < 120; depth++) attr = { a: { value: { case: "func", value: { attr } } } };
  await open(fileWith("deep.pb", NodeDef.toBinary(NodeDef.create({ attr }))));
  await enterType(page, "tensorflow.NodeDef");
  await shows(/^Nested too deeply/);
  expect(await notices()).not.toMatch(/recursionLimit/);
});

test("unknown fields, long lists, bytes and what an Any holds can all be seen", async () => {
  const { page, open, shows, click } = await openPage();
  const graph = GraphDef.create({ node: Array.from({ length: 130 }, (_, i) => ({ name: `node_${i}` })) });
  const collection = CollectionDef.create({
    kind: { case: "anyList", value: { value: [anyPack(schemaOf(GraphDef), graph)] } },
  });
  await open(fileWith("a.pb", concat(CollectionDef.toBinary(collection), fromHex("f806b960"))));
  await enterType(page, "CollectionDef");
  await shows("Some fields are unknown to tensorflow.CollectionDef");
  await expect.poll(() => page.locator(".leaf", { hasText: "unknown field 111" }).textContent()).toMatch(/12345$/);
  await click("and 30 more");
  await shows("node_129");
  await open(fileWith("b.pb", fromHex("12050a03636174")));
  await enterType(page, "CollectionDef");
  await shows(/^cat$/);
});

test("a text file shows its text, and can be read as a message", async () => {
  const { page, open, shows } = await openPage();
  await open(fileWith("notes", '\uFEFFop_type: "Relu"\r\nsource_line: 8\r\n'));
  await shows('op_type: "Relu"');
  await enterType(page, "OpMetadata");
  await shows("sourceLine");
});

test.each([
  ["content", IN_PAYLOAD, "#31"],
  ["header", IN_HEADER, "#?"],
])("the messages after a record with a damaged %s are shown, and saved", async (part, at, nextLabel) => {
  const { open, click, shows, download, screenshots } = await openPage();
  const records = await numberedRecords(100);
  await open(fileWith("a", concat(...records.with(30, withByteFlipped(records[30], at)))));
  await click("Messages");
  await shows("(99 messages, and 1 row for faults)");
  await click("Next");
  await shows("26–50 of 100");
  await shows(nextLabel);
  await screenshots(`messages-damaged-${part}`);
  const lines = `${(await download("Download JSON")).bytes}`.trim().split("\n");
  const ids = lines.map((line) => atob(JSON.parse(line).features.feature.id.bytesList.value[0]).trim());
  expect(ids).toEqual(records.map((_, id) => `n${id}`).toSpliced(30, 1));
  await shows("The JSON leaves out 1 row");
});
