// Finding records by their features, over several shards.
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { concat, fixture } from "../support/helpers.js";
import { fileWith, folderWith, useInspector } from "../support/inspector.js";
import {
  detection,
  exampleFile,
  holdStreams,
  IN_PAYLOAD,
  numberedRecords,
  withByteFlipped,
} from "../support/inspector-shards.js";

const openPage = useInspector();

async function find(page, where) {
  await page.getByLabel("Find records").fill(where);
  await page.keyboard.press("Enter");
}

async function petShards() {
  const pets = (...rows) => exampleFile(rows.map(([label, score]) => ({ label, score })));
  return folderWith({
    "train_0.tfrecord": await pets(["cat", 0.75], ["dog", 0.25], ["dog", 0.75]),
    "train_1.tfrecord.gz": gzipSync(await pets(["dog", 0.625], ["sea lion", Number.NaN])),
  });
}

test("a match shows its shard and its number, and opens", async () => {
  const { page, open, rows, shows, download, screenshots } = await openPage();
  await open(await petShards());
  await find(page, "label=dog and score>0.5");
  await shows("Found 2 of 5 records, in 2 shards.");
  expect(await rows()).toEqual([
    ["train_0.tfrecord", "2", "dog", "0.75"],
    ["train_1.tfrecord.gz", "0", "dog", "0.625"],
  ]);
  await screenshots("find");
  await page.getByTitle("Open record 0").click();
  expect((await download("Download binary")).name).toBe("train_1.tfrecord.gz-0.binpb");
  await page.keyboard.press("Escape");
  await page.getByLabel("Over").selectOption("this shard");
  await shows("Found 1 of 3 records, in 1 shard.");
  await page.getByLabel("Find records").fill("");
  await shows("1–3 of 3");
});

test("a careless condition is explained, and not taken for one that nothing meets", async () => {
  const { page, open, shows, screenshots } = await openPage();
  await open(await petShards());
  await find(page, "dog");
  await shows("expected a condition such as label=dog");
  await find(page, "lable=dog");
  await expect.poll(() => page.getByRole("alert").textContent()).toMatch(/"lable".* has label, score/);
  await screenshots("find-misspelt");
  expect(await page.getByText("Press Find").count()).toBe(0);
  await find(page, "label=bird");
  await shows("Found 0 of 5 records");
});

test("every page of many matches can be reached, and damage is named", async () => {
  const { page, open, rows, shows } = await openPage();
  const records = await numberedRecords(500);
  await open(fileWith("a", concat(...records.with(7, withByteFlipped(records[7], IN_PAYLOAD)))));
  await find(page, "id!=none");
  await shows("Found 499 of 499 records");
  await shows("a: Wrong checksum: record 7 is damaged");
  for (const number of [25, 10, 11]) {
    await page.getByLabel("Page", { exact: true }).fill(`${number}`);
    await page.keyboard.press("Enter");
    const first = 20 * (number - 1) + 1;
    await expect.poll(async () => (await rows())[0].join(" ").trim()).toBe(`a ${first} n${first}`);
  }
});

test("a search shows its matches as they come, and can be cancelled and started again", async () => {
  const { page, open, rows, click, shows } = await openPage();
  await page.evaluate(holdStreams);
  await open(fileWith("a", concat(...(await numberedRecords(10_000)))));
  await find(page, 'id="n12     "');
  await page.getByRole("progressbar", { name: "Finding records" }).waitFor();
  await expect.poll(rows).toEqual([["a", "12", "n12     "]]);
  await click("Cancel");
  await shows("before the search stopped");
  await page.evaluate("release()");
  await click("Find");
  await shows("Found 1 of 10,000 records");
});

test("a commonest value, and a count of NaNs, lead to their records, and Back returns", async () => {
  const { page, open, rows, click, shows } = await openPage();
  await open(await petShards());
  await click("Statistics");
  await click("sea lion");
  await shows("Found 1 of 5 records");
  expect(await rows()).toEqual([["train_1.tfrecord.gz", "1", "sea lion", "NaN"]]);
  await page.goBack();
  await page.getByTitle(/Find the records with score=NaN/i).click();
  await expect.poll(() => page.getByLabel("Find records").inputValue()).toMatch(/^score=/);
  await shows("Found 1 of 5 records");
});

test("flagged boxes are counted and lead to their records, and each shard has the label map beside it", async () => {
  const { page, open, rows, click, shows, screenshots } = await openPage();
  const sound = { xmin: [0.25], ymin: [0.25], xmax: [0.75], ymax: [0.75] };
  const ofClass = (id) => ({ "image/object/class/label": [id] });
  const pets = [
    detection(sound, ofClass(1n)),
    detection(sound, {}),
    detection({ ...sound, xmax: [0.25] }, ofClass(2n)),
    detection(sound, ofClass(77n)),
  ];
  const files = {
    "pets/a.record": await exampleFile(pets),
    "pets/label_map.pbtxt": fixture("companions/label_map.pbtxt"),
    "signs/a.record": await exampleFile([detection(sound, ofClass(77n)), detection(sound, ofClass(1n))]),
    "signs/label_map.pbtxt": 'item { id: 77 name: "stop" }',
  };
  await open(folderWith(files));
  await click("Statistics");
  await shows("4 records with a flagged box");
  await screenshots("statistics-flagged");
  await click("4 records with a flagged box");
  await shows("Found 4 of 6 records");
  const places = (await rows()).map(([shard, number]) => `${shard} ${number}`);
  expect(places).toEqual(["pets/a.record 1", "pets/a.record 2", "pets/a.record 3", "signs/a.record 1"]);
  await screenshots("find-flagged");
  await page.getByLabel("With a flagged box").uncheck();
  await find(page, "image/object/class/label=77");
  await expect.poll(() => page.locator(".box").allTextContents()).toEqual(["class 77", "stop"]);
});
