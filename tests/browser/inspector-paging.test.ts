// Finding a place in a shard that is large or damaged.

import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { concat, fixturePath } from "../support/helpers.js";
import { fileWith, useInspector } from "../support/inspector.js";
import {
  exampleFile,
  holdStreams,
  IN_HEADER,
  IN_PAYLOAD,
  numberedRecords,
  withByteFlipped,
} from "../support/inspector-shards.js";
import { startView } from "../support/view.js";

const openPage = useInspector();

async function enter(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(`${value}`);
  await page.keyboard.press("Enter");
}

const trimmed = (rows) => rows.map((cells) => cells.join(" ").trim());

test.each([
  ["plain", (bytes) => bytes],
  ["gzip", gzipSync],
])("after a record with a wrong checksum, a row marks it and the others keep their numbers: %s", async (_, pack) => {
  const { page, open, rows, shows } = await openPage();
  const records = await numberedRecords(20_000);
  const { length } = records[0];
  for (const index of [5, 10_000, 10_001]) records[index] = withByteFlipped(records[index], IN_PAYLOAD);
  await open(fileWith("a", pack(concat(...records))));
  await shows("19,997 intact records");
  expect(trimmed(await rows()).slice(4, 7)).toEqual([
    "4 n4",
    `Wrong checksum: record 5 is damaged, from byte ${5 * length} to ${6 * length}.`,
    "6 n6",
  ]);
  for (const number of [19_999, 10_002, 47]) {
    await enter(page, "Go to record", number);
    await expect.poll(() => page.locator("tr:focus-within").textContent()).toMatch(`${number}n${number}`);
  }
  await enter(page, "Go to record", 20_000);
  await shows("There is no record 20000 to show. The last page is 1,000.");
});

test("after a damaged header, no record has a number", async () => {
  const { page, open, rows, shows, screenshots } = await openPage();
  const records = await numberedRecords(8);
  await open(fileWith("a", concat(...records.with(5, withByteFlipped(records[5], IN_HEADER)))));
  await shows("7 intact records");
  expect(trimmed(await rows()).slice(4)).toEqual([
    "4 n4",
    expect.stringMatching(/^Wrong checksum: .* unknown/),
    "? n6",
    "? n7",
  ]);
  await enter(page, "Go to record", 6);
  await shows("so record 6 cannot be found");
  await screenshots("damaged");
});

test("a record far behind a damaged header is not said to be absent", async () => {
  const { page, open, shows } = await openPage();
  const records = await numberedRecords(100);
  const broken = records.map((record, i) => (i >= 30 && i < 70 ? withByteFlipped(record, IN_HEADER) : record));
  await open(fileWith("a", concat(...broken)));
  await shows("60 intact records");
  await enter(page, "Go to record", 90);
  await shows(`after the damage at byte ${30 * records[0].length} have no numbers, so record 90 cannot be found`);
  expect(await page.locator("tr:focus-within").textContent()).toMatch(/nothing can be read/);
});

test.each([
  ["plain", (bytes) => bytes],
  ["gzip", gzipSync],
])("a page of a changed file is not said to be absent, and the file can be opened again: %s", async (_, pack) => {
  const { page, open, shows } = await openPage();
  const bytes = pack(concat(...(await numberedRecords(200))));
  const path = fileWith("a", bytes);
  await open(path);
  await shows("1–20 of 200");
  await enter(page, "Page", 10);
  await shows("181–200 of 200");
  appendFileSync(path, bytes);
  for (const number of [2, 3]) {
    await enter(page, "Page", number);
    await shows(new RegExp(`Could not read page ${number}\\. .* has changed on disk`));
  }
  await open(path);
  await shows("1–20 of 400");
});

test("the next page says that the server has stopped", async () => {
  const { child, url } = await startView(fileWith("a", concat(...(await numberedRecords(50)))));
  const { click, shows } = await openPage({ url });
  await shows("1–20 of 50");
  child.kill();
  await once(child, "exit");
  await click("Next");
  await shows(/Could not read page 2\. .*tfproto view has stopped/);
});

test("a cut file and a wrong checksum each have their own name", async () => {
  const { page, open, settled } = await openPage();
  const faults = {
    "bad_data_crc.tfrecord": "Wrong checksum",
    "bad_length_crc.tfrecord": "Wrong checksum",
    "cut_in_data.tfrecord": "Cut short",
    "cut_in_header.tfrecord": "Cut short",
    "cut_after_header.tfrecord": "Cut short",
    "no_gzip_trailer.tfrecord.gz": "Cut short",
  };
  for (const [name, fault] of Object.entries(faults)) {
    await open(fixturePath(`tfrecord/damaged/${name}`));
    await page.getByRole("heading", { name }).waitFor();
    await page.locator(".notice").first().waitFor();
    await settled();
    const names = (await page.locator(".notice").allTextContents()).map((text) => text.split(":")[0]);
    expect(names, name).toEqual([fault]);
  }
});

test.each([
  ["plain", (bytes) => bytes],
  ["gzip", (bytes) => gzipSync(bytes, { level: 0 })],
])("a page beyond the count is waited for, and the wait can be cancelled: %s", async (_, pack) => {
  const { page, open, shows, rows } = await openPage();
  await page.evaluate(holdStreams);
  await open(fileWith("a", pack(concat(...(await numberedRecords(20_000))))));
  await shows("1–20 of at least");
  await enter(page, "Page", 900);
  await page.locator(".progress", { hasText: "Looking for page 900" }).getByRole("button").click();
  await shows("The wait for page 900 was cancelled.");
  expect(await page.getByLabel("Page", { exact: true }).inputValue()).toBe("1");
  await enter(page, "Page", 950);
  await shows("Looking for page 950");
  await page.evaluate("release()");
  await shows("18,981–19,000 of 20,000");
  expect(trimmed(await rows())[0]).toBe("18980 n18980");
  for (const missing of [1001, 0, 1.5]) {
    await enter(page, "Page", missing);
    await shows(`There is no page ${missing.toLocaleString("en")} to show.`);
  }
  await shows("18,981–19,000 of 20,000");
});

test("a 1 GB shard shows its first page at once, and page 45,000 when its count was cancelled", async () => {
  const block = await exampleFile(
    Array.from({ length: 10_000 }, (_, id) => ({ id: BigInt(id), pad: new Uint8Array(1000) })),
  );
  const path = fileWith("large.tfrecord", block);
  for (let size = block.length; size < 1e9; size += block.length) appendFileSync(path, block);
  const { page, open, shows, click, rows } = await openPage();
  page.setDefaultTimeout(300_000);
  await open(path);
  await shows(/1–20 of at least [\d,]{5,}/);
  await click("Cancel");
  await shows("Counting and checking records was cancelled.");
  await enter(page, "Page", 45_000);
  await shows("899,981–900,000 of at least");
  expect((await rows())[0]).toEqual(["899980", "9980", "1,000 bytes"]);
});
