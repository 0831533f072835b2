// What the shard view shows of records, pictures and features.
import { SequenceExample } from "tfproto/mini/tensorflow";
import { toSequenceExample } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { concat, fixture, fixtureJson, fixturePath, fromHex, noise, sha256, utf8 } from "../support/helpers.js";
import { fileWith, folderWith, useInspector } from "../support/inspector.js";
import { detection, exampleFile } from "../support/inspector-shards.js";
import { recordFile } from "../support/records.js";

const openPage = useInspector();
const PETS = fixture("images/pets.jpg");
const range = (length) => Array.from({ length }, (_, i) => i);

test("every float reads back as the one that TensorFlow stored, in any compression", async () => {
  const { page, open, rows } = await openPage();
  const { records } = fixtureJson("tfrecord/examples.tfrecord.expected.json");
  for (const name of ["examples.tfrecord", "examples.tfrecord.gz", "examples.tfrecord.zz"]) {
    await open(fixturePath(`tfrecord/${name}`));
    await page.getByRole("heading", { name, exact: true }).waitFor();
    const floats = async () => (await rows()).map(([, cell]) => cell.split(", ").map((text) => Math.fround(text)));
    await expect.poll(floats).toEqual(records.map(({ features }) => features.embedding.values));
  }
});

test("a number has the fewest digits that give it back", async () => {
  const { open, rows } = await openPage();
  const row = { a: [1234567, 0.000446, 0.000454, 0.1, 123456792], b: [NaN, -Infinity, -0, 1e-45], c: 2n ** 63n - 1n };
  await open(fileWith("a", await exampleFile([row, { a: new Float32Array(), c: "" }])));
  await expect.poll(rows).toEqual([
    ["0", "1234567, 0.000446, 0.000454, 0.1, 123456792", "NaN, -∞, -0, 1e-45", "9223372036854775807"],
    ["1", "no values", "absent", '""'],
  ]);
});

test("a float half-way between two decimals, or at a power of two, has the digits that NumPy prints", async () => {
  const { open, rows } = await openPage();
  await open(fileWith("a", await exampleFile([{ a: [2 ** -12, 1.00390625, 2 ** -96, 2 ** 87] }])));
  await expect.poll(rows).toEqual([["0", "0.00024414062, 1.0039062, 1.2621775e-29, 1.5474251e+26"]]);
});

test("what a cell cuts short opens in place, and a record opens in full", async () => {
  const { page, open, rows, click, download, screenshots } = await openPage();
  const [text, blob] = [`${"a".repeat(119)}😀${"b".repeat(200)}`, noise(100)];
  await open(fileWith("a", await exampleFile([{ blob, ids: range(30).map(BigInt), text }])));
  await click("and 24 more");
  await click("… 201 more characters");
  expect(await rows()).toEqual([["0", "100 bytes", range(30).join(", "), text]]);
  await page.getByTitle("Open record 0").press("Enter");
  await expect
    .poll(async () => (await rows("dialog")).slice(1))
    .toEqual([
      ["idsint64, 30 values", range(30).join(", ")],
      ["textbytes, 1 value", text],
    ]);
  await screenshots("record");
  expect(new Uint8Array((await download("Download 100 bytes")).bytes)).toEqual(blob);
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  expect(await page.evaluate("document.activeElement.title")).toBe("Open record 0");
});

test("a record downloads as it is stored, and as JSON", async () => {
  const { open, click, download } = await openPage();
  await open(fixturePath("tfrecord/examples.tfrecord.gz"));
  await click("1");
  const { name, bytes } = await download("Download binary");
  expect(name).toBe("examples.tfrecord.gz-1.binpb");
  expect(sha256(bytes)).toBe(fixtureJson("tfrecord/examples.tfrecord.expected.json").records[1].sha256);
  expect(JSON.parse((await download("Download JSON")).bytes)).toMatchObject({ id: 1, label: "cat" });
});

test("a SequenceExample shows its steps, and opens the rest", async () => {
  const { open, rows, click, download, screenshots } = await openPage();
  await open(fixturePath("tfrecord/sequences.tfrecord"));
  await expect
    .poll(async () => (await rows())[1])
    .toEqual(["1", "0-0.3036804, 0.35258907", "1152921504606846977", "été", "0no values1375"]);
  await screenshots("sequences");
  const row = { featureLists: { words: ["a", "b", "c", "d", "e"] } };
  await open(fileWith("a", await recordFile([SequenceExample.toBinary(toSequenceExample(row))])));
  await click("and 2 more steps");
  expect(await rows()).toEqual([["0", "0a1b2c3d4e"]]);
  await click("0");
  expect(JSON.parse((await download("Download JSON")).bytes)).toEqual({ context: {}, ...row });
});

const TWO_BOXES = { xmin: [0.25, 0.5], ymin: [0.125, 0.5], xmax: [0.75, 1.25], ymax: [0.5, 1] };

test("a picture opens large with its boxes and class names, and a box outside it is flagged", async () => {
  const { page, open, rows, shows, download, screenshots } = await openPage();
  await open(fileWith("a", await exampleFile([detection(TWO_BOXES, { "image/object/class/text": ["cat", "dog"] })])));
  await shows("1 box is wrong");
  await page.getByTitle("Enlarge image/encoded of record 0").press("Enter");
  await shows(/\d+ × \d+ pixels/);
  expect(await rows("dialog")).toEqual([
    ["0", "cat", "0.25", "0.125", "0.75", "0.5"],
    ["1", "dogThis box lies outside the picture.", "0.5", "0.5", "1.25", "1"],
  ]);
  await screenshots("picture");
  const image = await page.locator("dialog img").boundingBox();
  const box = await page.locator("dialog .box", { hasText: "cat" }).boundingBox();
  expect(image.height).toBeGreaterThan(400);
  const drawn = [
    (box.x - image.x) / image.width,
    (box.y - image.y) / image.height,
    box.width / image.width,
    box.height / image.height,
  ];
  expect(drawn).toEqual([0.25, 0.125, 0.5, 0.375].map((fraction) => expect.closeTo(fraction, 2)));
  expect(new Uint8Array((await download("Download picture")).bytes)).toEqual(PETS);
});

test("a JPEG is shown as TensorFlow decodes it, without its EXIF rotation", async () => {
  const { page, open, shows } = await openPage();
  const turnRight = fromHex(
    "ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000".replaceAll(" ", ""),
  );
  await open(fileWith("a", await exampleFile([{ image: concat(PETS.subarray(0, 2), turnRight, PETS.subarray(2)) }])));
  await page.locator("td img").click();
  await shows("16 × 8 pixels");
  const { width, height } = await page.locator("dialog img").boundingBox();
  expect(width / height).toBeCloseTo(2, 1);
});

test("class names come from a label map beside the shard, and each kind of wrong box is named", async () => {
  const { page, open, rows } = await openPage();
  const sides = { xmin: [0.9, 10, NaN, 0], ymin: [0, 10, 0, 0], xmax: [0.1, 90, 1, 1], ymax: [1, 90, 1] };
  const shard = await exampleFile([detection(sides, { "image/object/class/label": [1n, 2n, 77n] })]);
  await open(folderWith({ "a.record": shard, "label_map.pbtxt": fixture("companions/label_map.pbtxt") }));
  await page.locator("td img").click();
  await expect
    .poll(async () => (await rows("dialog")).map(([, cell]) => cell))
    .toEqual([
      "catThis box has a minimum above its maximum.",
      "dogThis box lies outside the picture; it may be in pixels, not fractions.",
      "class 77This box has a NaN, and has class 77, which is not in the label map.",
      "This box has no ymax, and has no class.",
    ]);
});

test("the row number and the picture stay in view, and features that do not fit are counted", async () => {
  const { page, open, shows, rows } = await openPage();
  const row = { ...Object.fromEntries(range(120).map((i) => [`feature_${i}`, i])), photo: PETS };
  await open(fileWith("a", await exampleFile([row])));
  await shows("leaves out 21 features");
  await page.locator(".scroller").evaluate((scroller) => scroller.scrollTo(5000, 0));
  for (const pinned of [page.getByTitle("Open record 0"), page.locator("td img")])
    await expect.poll(async () => (await pinned.boundingBox()).x).toBeGreaterThan(0);
  await page.getByLabel("Filter features").fill("_119");
  expect(await rows()).toEqual([["0", "119"]]);
});

test("records of an unknown type show their bytes, and so does a stray one among Examples", async () => {
  const { page, open, rows, shows, click } = await openPage();
  await open(fileWith("lines", await recordFile([utf8("one line"), Uint8Array.of(0xff, 0x41)])));
  await expect.poll(rows).toEqual([
    ["0", "one line"],
    ["1", "2 bytes"],
  ]);
  const [examples, stray] = [fixture("tfrecord/examples.tfrecord"), await recordFile([Uint8Array.of(0xff, 0x41)])];
  await open(fileWith("mixed", Buffer.concat([...Array(100).fill(examples), stray])));
  await shows("of 2,001");
  await page.getByLabel("Page").fill("101");
  await page.keyboard.press("Enter");
  await shows("This record is not an Example.");
  await click("Open record 2000");
  await shows(/^ff 41\s+\.A$/);
});

test("the detection sample has no notice, and fits a wide and a narrow window", async () => {
  const { page, click, shows, screenshots } = await openPage();
  await click("Detection shard");
  await shows(/1–20 of \d+/);
  await screenshots("shard");
  await page.locator("td img").first().click();
  await screenshots("shard-picture");
  await click("Close");
  await click("Statistics");
  await shows(/features in \d+ records/);
  await screenshots("statistics");
  expect(await page.locator(".notice").allTextContents()).toEqual([]);
});
