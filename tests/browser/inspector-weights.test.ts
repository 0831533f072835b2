import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { toAttrValue } from "tfproto/graph";
import { DataType, GraphDef } from "tfproto/mini/tensorflow";
import { expect, test } from "vitest";
import { entryFor, expectedReading, madeCheckpoint, snappyCheckpoint } from "../support/checkpoints.js";
import { concat, fixtureFiles, fixturePath } from "../support/helpers.js";
import { folderWith, useInspector } from "../support/inspector.js";

const openPage = useInspector();
const folderOf = (files) => folderWith(Object.fromEntries(files.map(({ name, source }) => [name, source])));

/** The files of one checkpoint among the fixtures, such as `pair/after`. */
function filesOf(path) {
  const [folder, prefix] = path.split("/");
  return fixtureFiles(`checkpoints/${folder}`).filter(({ name }) => name.startsWith(`${prefix}.`));
}

/** Each tensor's type, shape, count, min, max, mean, NaNs, infinities and key, by its name, once all are read. */
async function listed({ shows, settled, rows }) {
  await shows(/\d tensors?, with/);
  await settled();
  return Object.fromEntries((await rows()).map(([name, ...cells]) => [name, cells]));
}

test("a training folder opens on its latest checkpoint, with the variables' own names", async () => {
  const inspector = await openPage();
  await inspector.open(fixturePath("checkpoints/training"));
  const tensors = await listed(inspector);
  const expected = expectedReading("training/ckpt-10").tensors;
  expect(Object.values(tensors).map((cells) => cells.at(-1))).toEqual(Object.keys(expected));
  const [, , , min, max] = tensors["dense_1/bias"];
  const stored = expected["model/layers/1/bias/.ATTRIBUTES/VARIABLE_VALUE"].first;
  expect([min, max].map(Math.fround)).toEqual([Math.min(...stored), Math.max(...stored)]);
  expect(tensors["model/vocabulary/table-values"].slice(3, 6)).toEqual(["1", "9007199254740993", "4.50360e+15"]);
  await inspector.screenshots("weights");
});

test("the tensors that diverged are named above the table, and open", async () => {
  const inspector = await openPage();
  const { page, open, shows, screenshots } = inspector;
  await open(folderOf(filesOf("pair/after")));
  const { nan, inf, firstAt } = expectedReading("pair/after").tensors.diverged.nonFinite;
  expect((await listed(inspector)).diverged.slice(6)).toEqual([`${nan}`, `${inf}`]);
  await shows("NaN or infinity in 2 tensors");
  await screenshots("weights-diverged");
  await page.locator(".finding").getByRole("button", { name: "diverged" }).click();
  expect(await page.locator(".tensor-values > div").nth(firstAt).textContent()).toMatch(/NaN|∞/);
  await screenshots("weights-tensor");
});

test("a tensor's count of NaNs, or of infinities, leads to the first one", async () => {
  const { page, open, click, screenshots } = await openPage();
  const data = new Float32Array(1000).fill(-Infinity, 300, 302).fill(Number.NaN, 777, 780);
  const attr = { dtype: toAttrValue("DT_FLOAT", "type"), value: toAttrValue({ data, shape: [10, 100] }) };
  const graph = GraphDef.create({ node: [{ name: "kernel", op: "Const", attr }], versions: { producer: 1 } });
  await open(folderWith({ "graph.pb": GraphDef.toBinary(graph) }));
  await click("Weights");
  const focused = () => page.locator(".tensor-values > :focus").textContent();
  await page.locator(".finding").getByRole("button", { name: "kernel" }).click();
  await expect.poll(focused).toBe("[7, 77]NaN");
  await screenshots("weights-first-nan");
  await page.locator("dialog").getByTitle("Go to the first infinity").click();
  await expect.poll(focused).toBe("[3, 0]-∞");
  await click("Close");
  await page.getByTitle("Go to the first NaN").click();
  await expect.poll(focused).toBe("[7, 77]NaN");
});

test.each([
  ["int64", ["-9223372036854775808", "9223372036854775807"]],
  ["bfloat16", ["1.5", "-0", "NaN", "∞"]],
  ["bool", ["true", "false"]],
  ["string", ['""', '"été"', "3 bytes: ff 00 fe"]],
  ["complex128", ["-1.3176891803741455+0.5715020895004272j"]],
])("%s opens with the values that TensorFlow reads", async (name, values) => {
  const { page, open, click } = await openPage();
  await open(folderOf(filesOf("dtypes/all")));
  await click(name);
  const shown = async () =>
    (await page.locator(".tensor-values > div > :last-child").allTextContents()).slice(0, values.length);
  await expect.poll(shown, { timeout: 30_000 }).toEqual(values);
});

test.each([
  [
    "checkpoints/saved_model",
    `${Object.keys(expectedReading("saved_model/variables/variables").tensors).length} tensors`,
  ],
  ["graphs/frozen.pb", "8 tensors, with 14 numbers in 60 bytes. They are the constants"],
  ["checkpoints/saved_model/saved_model.pb", "Its variables are in a checkpoint, which is not among the open files."],
])("the weights of %s", async (path, words) => {
  const { open, click, shows } = await openPage();
  await open(fixturePath(path));
  await click("Weights");
  await shows(words);
});

test("an index with Snappy blocks opens under the page's policy", async () => {
  const inspector = await openPage();
  await inspector.open(folderOf(snappyCheckpoint()));
  expect((await listed(inspector)).c.slice(3, 6)).toEqual(["9", "9", "9"]);
});

test("an index alone lists its tensors, and says where their values are", async () => {
  const inspector = await openPage();
  await inspector.open(fixturePath("checkpoints/tf1/model.ckpt-200.index"));
  expect((await listed(inspector))["dense/kernel"]).toEqual(["DT_FLOAT", "[3, 2]", "6"]);
  await inspector.shows("model.ckpt-200.data-…, which is not among the open files");
});

test.each([
  ["flipped_data", "a", "Wrong checksum"],
  ["flipped_string_length", "b", "Wrong checksum"],
  ["cut_data", "c", "Cut short"],
])("%s has its true name, and hides no other tensor", async (name, key, fault) => {
  const inspector = await openPage();
  await inspector.open(folderOf(filesOf(`damaged/${name}`)));
  const tensors = await listed(inspector);
  expect(tensors[key][3]).toBe(fault);
  expect(Number(tensors[key === "a" ? "c" : "a"][3])).toBeLessThan(0);
  await inspector.shows(new RegExp(`^${fault}: .*the tensor "${key}"`));
});

test.each([
  ["cut_index", /^Cut short: .*cut_index\.index/],
  ["flipped_index", /^Wrong checksum: .*flipped_index\.index/],
])("%s has its true name", async (name, words) => {
  const { open, shows } = await openPage();
  await open(folderOf(filesOf(`damaged/${name}`)));
  await shows(words);
});

test("a data file that is missing, or has changed on disk, is called that", async () => {
  const inspector = await openPage();
  const folder = folderOf(filesOf("sharded/model").filter(({ name }) => !name.includes("data-00002")));
  await inspector.open(folder);
  const [name] = Object.entries(await listed(inspector)).find(([, cells]) => cells[3] !== "Not readable");
  await inspector.shows(/^cannot read .*model\.data-00002-of-00003, is missing/);
  for (const shard of [0, 1]) appendFileSync(join(folder, `model.data-0000${shard}-of-00003`), "more");
  await inspector.click(name);
  await inspector.shows("has changed on disk since it was opened");
});

test("a data file is read a tensor at a time, and the reading can be cancelled and continued", async () => {
  const inspector = await openPage();
  const { page, open, click, shows } = inspector;
  const parts = Array.from({ length: 60 }, (_, i) => new Uint8Array(1000).fill(i));
  const entries = parts.map((part, i) => [
    `t${10 + i}`,
    entryFor(part, DataType.DT_UINT8, [1000], { offset: BigInt(1000 * i) }),
  ]);
  await page.evaluate(() => {
    const { slice, stream } = Blob.prototype;
    Object.assign(globalThis, { reads: [], stalls: true });
    File.prototype.stream = function () {
      if (this.name.includes(".data-")) reads.push(this.size);
      return stream.call(this);
    };
    File.prototype.slice = function (start, end) {
      if (!this.name.includes(".data-")) return slice.call(this, start, end);
      reads.push(end - start);
      return stalls && start === 5000
        ? { size: 1000, stream: () => new ReadableStream() }
        : slice.call(this, start, end);
    };
  });
  await open(folderOf(madeCheckpoint(entries, concat(...parts))));
  await expect.poll(() => page.evaluate("reads.length"), { timeout: 30_000 }).toBe(6);
  await click("Cancel");
  await shows("Cancelled, with 55 tensors still to read.");
  await shows("not read yet");
  await page.evaluate("stalls = false");
  await click("Continue");
  await inspector.settled();
  await click("Next");
  expect((await listed(inspector)).t69.slice(3, 6)).toEqual(["59", "59", "59"]);
  expect(await page.evaluate("reads")).toEqual(Array(61).fill(1000));
});
