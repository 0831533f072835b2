// The Statistics tab of a shard.
import { expect, test } from "vitest";
import { concat } from "../support/helpers.js";
import { fileWith, folderWith, useInspector } from "../support/inspector.js";
import { exampleFile, holdStreams, numberedRecords } from "../support/inspector-shards.js";

const openPage = useInspector();

test("statistics describe each feature, of all the shards, of one set or of one shard", async () => {
  const { page, open, click, rows, shows } = await openPage();
  const first = [{ score: [1, 2, NaN], tag: "cat" }, { score: 6, tag: "cat" }, { tag: "bird" }];
  const shards = { "a-0-of-2": await exampleFile(first), "a-1-of-2": await exampleFile([{ score: 11, tag: 1n }]) };
  await open(folderWith({ ...shards, "b_0.tfrecord.copy": shards["a-0-of-2"], _SUCCESS: "" }));
  await click("Statistics");
  await shows("2 features in 7 records of 3 shards");
  await page.getByLabel("Over").selectOption("this shard's set");
  await shows("2 features in 4 records of 2 shards");
  await shows("int64 in 1 record");
  await page.getByLabel("Over").selectOption("this shard");
  await shows("2 features in 3 records");
  const [score, tag] = await rows();
  expect(score.slice(0, 9)).toEqual(["score", "float", "2", "1", "1 to 3", "1", "6", "3", "1"]);
  expect(tag).toEqual(["tag", "bytes", "3", "", "1", "3 bytes", "4 bytes", "3.33333 bytes", "", "", "cat ×2bird ×1"]);
  await page.getByTitle("Values of score").click();
  const filled = (await rows("dialog")).filter(([, , count]) => count !== "0");
  expect(filled.map(([from, , count]) => `${from}: ${count}`)).toEqual(["1: 1", "2: 1", "6: 1"]);
});

test("a shard that is missing from its set is named", async () => {
  const { page, open, click, shows, screenshots } = await openPage();
  const shard = await exampleFile([{ id: 1n }]);
  await open(folderWith({ "a-00000-of-00003": shard, "a-00002-of-00003": shard }));
  await click("Statistics");
  await shows("1 feature in 2 records of 2 shards");
  expect(await page.locator(".notice").textContent()).toContain("a-00001-of-00003");
  await screenshots("statistics-missing");
});

test("the mean of nanosecond timestamps lies within their range, and their bins run forwards", async () => {
  const { page, open, click, rows, shows, screenshots } = await openPage();
  const start = 1_700_000_000_123_456_789n;
  const times = Array.from({ length: 101 }, (_, i) => ({ close: start + BigInt(i), far: start + BigInt(i * 1e9) }));
  await open(fileWith("a", await exampleFile(times)));
  await click("Statistics");
  await shows("2 features in 101 records");
  expect((await rows()).map((cells) => cells.slice(4, 7))).toEqual([
    [`${start}`, `${start + 100n}`, `≈${start + 50n}`],
    [`${start}`, `${start + 100_000_000_000n}`, "1.700000050e+18"],
  ]);
  await screenshots("statistics-nanoseconds");
  for (const name of ["close", "far"]) {
    await page.getByTitle(`Values of ${name}`).click();
    const bins = (await rows("dialog")).map((cells) => cells.slice(0, 3).map(BigInt));
    const within = (from, below) => BigInt(times.filter((row) => row[name] >= from && row[name] < below).length);
    expect(bins.map(([, , count]) => count)).toEqual(bins.map(([from, below]) => within(from, below)));
    expect(bins.reduce((sum, [, , count]) => sum + count, 0n)).toBe(101n);
    await screenshots("statistics-bins");
    await click("Close");
  }
});

test("statistics that were cancelled can be started again", async () => {
  const { page, open, click, shows, screenshots } = await openPage();
  await page.evaluate(holdStreams);
  await open(fileWith("a", concat(...(await numberedRecords(10_000)))));
  await click("Statistics");
  await page.getByRole("button", { name: "Cancel" }).press("Enter");
  await shows("Start again");
  await screenshots("statistics-cancelled");
  await page.evaluate("release()");
  await page.keyboard.press("Enter");
  await shows("1 feature in 10,000 records");
});

test("a feature's name stays in view while a narrow table is scrolled", async () => {
  const { page, open, click, shows, screenshots } = await openPage({ viewport: { width: 375, height: 700 } });
  const name = "image/object/a_very_long_name_of_a_feature/with/many/parts";
  await open(fileWith("a", await exampleFile([0.5, 0.25, 0.5].map((value) => ({ [name]: value, tag: "cat" })))));
  await click("Statistics");
  await shows("2 features");
  await page.locator(".scroller").evaluate((scroller) => scroller.scrollTo(5000, 0));
  const pinned = await page.getByText(name).boundingBox();
  const last = await page.getByRole("button", { name: "cat", exact: true }).boundingBox();
  expect(pinned.x).toBeGreaterThan(0);
  expect(last.x).toBeGreaterThan(pinned.x + pinned.width);
  expect(last.x + last.width).toBeLessThan(375);
  await screenshots("statistics-scrolled");
});
