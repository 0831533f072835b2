// The inspector's shell in Chromium: opening files and folders, and notices.
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { createEventWriter } from "tfproto/node";
import { expect, test } from "vitest";
import { concat, fixture, fixtureNames, fixturePath } from "../support/helpers.js";
import { fileWith, folderWith, useInspector } from "../support/inspector.js";
import { exampleFile, numberedRecords, withByteFlipped } from "../support/inspector-shards.js";
import { tempDir } from "../support/temp-dir.js";

const openPage = useInspector();
const SHARD = fixture("tfrecord/examples.tfrecord");

test("the first load is at most 30 KB of gzipped JavaScript", async () => {
  const { page } = await openPage();
  await page.waitForLoadState("networkidle");
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const scripts = urls.filter((url) => url.endsWith(".js")).map(async (url) => (await page.request.get(url)).body());
  const size = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(`inspector, first load: ${size} bytes`);
  expect(size).toBeGreaterThan(0);
  expect(size).toBeLessThanOrEqual(30_000);
});

test("a folder opens on its most useful file", async () => {
  const { page, open } = await openPage();
  const folders = {
    "part-r-00001": ["_SUCCESS", ".part-r-00001.crc", "README", "part-r-00001", "part-r-00002"],
    "train.tfrecord-00000-of-00001": ["dataset_info.json", "label_map.pbtxt", "train.tfrecord-00000-of-00001"],
    "ckpt-10.index": ["ckpt-10.data-00000-of-00001", "ckpt-10.index", "ckpt-9.index"],
    "saved_model.pb": ["assets/a.tfrecord", "fingerprint.pb", "saved_model.pb", "variables/variables.index"],
    "p/host.xplane.pb": ["events.out.tfevents.1.host.profile-empty", "p/host.xplane.pb"],
    rows: [".DS_Store", "_SUCCESS", "rows"],
  };
  for (const [best, names] of Object.entries(folders)) {
    await open(folderWith(Object.fromEntries(names.map((name) => [name, SHARD]))));
    await expect.poll(() => page.locator("h2").textContent()).toBe(`data/${best}`);
  }
});

test("a training folder opens on the checkpoint that it names as the latest, or says that it is gone", async () => {
  const { page, open, shows } = await openPage();
  const files = Object.fromEntries(
    fixtureNames("checkpoints/training").map((name) => [name, fixture(`checkpoints/training/${name}`)]),
  );
  await open(folderWith({ ...files, checkpoint: 'model_checkpoint_path: "/moved/ckpt-9"' }));
  await page.getByRole("heading", { name: "data/ckpt-9.index" }).waitFor();
  await open(folderWith({ ...files, checkpoint: 'model_checkpoint_path: "ckpt-11"' }));
  await shows("the latest checkpoint, ckpt-11, is not here");
  await page.getByRole("heading", { name: "data/ckpt-10.index" }).waitFor();
});

test("a training folder with an interrupted save, or a second checkpoint file, opens what tfproto weights opens", async () => {
  const { page, open } = await openPage();
  const training = (name) => fixture(`checkpoints/training/${name}`);
  const checkpoint = (prefix) => ({
    [`${prefix}.index`]: training("ckpt-9.index"),
    [`${prefix}.data-00000-of-00001`]: training("ckpt-9.data-00000-of-00001"),
  });
  const interrupted = {
    ...checkpoint("ckpt-10_temp/part-00000-of-00001"),
    "ckpt-11_temp/part-00000-of-00001.data-00000-of-00001.tempstate4417": "half",
  };
  const state = (prefix) => `model_checkpoint_path: "${prefix}"`;
  const folders = {
    "ckpt-9": { ...checkpoint("ckpt-9"), ...interrupted },
    "ckpt-8": { ...checkpoint("ckpt-7"), ...checkpoint("ckpt-8"), ...interrupted, checkpoint: state("ckpt-8") },
    "ckpt-6": {
      ...checkpoint("best/ckpt-2"),
      "best/checkpoint": state("ckpt-2"),
      ...checkpoint("ckpt-6"),
      checkpoint: state("ckpt-6"),
    },
  };
  for (const [latest, files] of Object.entries(folders)) {
    await open(folderWith(files));
    await page.getByRole("heading", { name: `data/${latest}.index` }).waitFor();
    expect(await page.locator(".notice").allTextContents(), latest).toEqual([]);
  }
});

test("the chooser sorts by number, and is filtered and used by keyboard", async () => {
  const { page, open, rows, shows, screenshots } = await openPage();
  await open(folderWith({ "s-10.tfrecord": SHARD, "s-9.tfrecord": SHARD, "s-100.tfrecord": SHARD, _SUCCESS: "" }));
  await page.locator(".chooser summary").press("Enter");
  const names = async () => (await rows("#chooser")).map(([name]) => name.slice("data/".length));
  await expect.poll(names).toEqual(["_SUCCESS", "s-9.tfrecord", "s-10.tfrecord", "s-100.tfrecord"]);
  await screenshots("chooser");
  await page.keyboard.type("REC s-10");
  await shows("2 others left out");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "data/s-10.tfrecord" }).waitFor();
  expect(await names()).toEqual([]);
});

test("any of 100,000 files can be found", async () => {
  const { page, shows } = await openPage();
  await page.$eval(
    "#files",
    (input, bytes) => {
      // They share one blob, because making so many real files takes minutes.
      const blob = new Blob([Uint8Array.from(bytes)]);
      const shared = { size: blob.size, slice: blob.slice.bind(blob), stream: blob.stream.bind(blob) };
      const value = Array.from({ length: 100_000 }, (_, i) => ({ ...shared, name: `part-${99_999 - i}` }));
      Object.defineProperty(input, "files", { value }).dispatchEvent(new Event("change"));
    },
    [...SHARD],
  );
  await page.getByRole("heading", { name: "part-0" }).waitFor();
  await page.locator(".chooser summary").click();
  await shows("1–12 of 100,000");
  await page.getByLabel("Filter files").fill("87654");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "part-87654" }).waitFor();
  await shows("1–20 of 20");
});

test("a dropped folder is read, but a dragged picture or text leaves the open file alone", async () => {
  const { page, shows } = await openPage();
  const session = await page.context().newCDPSession(page);
  const drop = async (data) => {
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 30, data: { dragOperationsMask: 1, ...data } });
  };
  const folder = folderWith({ "inner/pets": await exampleFile([{ image: fixture("images/pets.jpg") }]) });
  await drop({ items: [], files: [folder] });
  await shows("1–1 of 1");
  await drop({ items: [{ mimeType: "text/plain", data: "some text" }] });
  await page.locator("td img").dragTo(page.locator("h1"));
  // Chromium on a desktop also offers the dragged picture as a file.
  await page.locator("td img").dispatchEvent("dragstart");
  await drop({ items: [], files: [fixturePath("images/pets.jpg")] });
  expect(await page.locator("h2").textContent()).toBe("data/inner/pets");
  expect(await page.locator(".dragging").count()).toBe(0);
  await page.mouse.move(5, 5);
  await drop({ items: [], files: [fixturePath("images/pets.jpg")] });
  await shows("a JPEG image");
});

test("notices after the 20th are counted and can be opened, and never crowd out an error", async () => {
  const { page, open, shows, click, settled } = await openPage();
  const records = await numberedRecords(30_000);
  const path = fileWith("a", concat(...records.map((one, i) => (i % 1000 === 999 ? withByteFlipped(one, 14) : one))));
  await open(path);
  await shows("10 more warnings");
  await settled();
  await page.getByText("10 more warnings").click();
  await shows("record 29999 is damaged");
  rmSync(path);
  await click("Statistics");
  await expect
    .poll(() => page.getByRole("alert").textContent())
    .toBe("a has been moved or deleted since it was opened.");
});

test("a file that has changed on disk says so", async () => {
  const { open, shows, click } = await openPage();
  const path = fileWith("growing.tfrecord", concat(SHARD, SHARD));
  await open(path);
  await shows("1–20 of 40");
  appendFileSync(path, SHARD);
  await click("Next");
  await shows("Could not read page 2. growing.tfrecord has changed on disk");
  await open(path);
  await shows("1–20 of 60");
});

test("a view that cannot be loaded says so", async () => {
  const { page, open, shows } = await openPage();
  await page.route("**/*.js", (route) => route.abort());
  await open(fileWith("a", SHARD));
  await shows("A part of this page could not be loaded.");
});

test("text from a file is never markup", async () => {
  const markup = "<b id=injected>bold</b>";
  const { page, open, shows } = await openPage();
  await open(fileWith("<i id=injected>", await exampleFile([{ [markup]: markup, svg: "<svg id=injected />" }])));
  await shows(markup);
  expect(await page.locator("#injected, td img").count()).toBe(0);
  const logs = tempDir();
  const writer = createEventWriter(join(logs, "<i id=injected>"));
  const other = createEventWriter(join(logs, "other"));
  await Promise.all([writer.scalar(markup, 1, 1), writer.close(), other.close()]);
  await open(logs);
  await shows("<i id=injected>");
  await shows(markup);
  expect(await page.locator("#injected").count()).toBe(0);
});
