// The inspector's shell, in Chromium. Screenshots go to .cache/screenshots.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Example } from "tfproto/mini/tensorflow";
import { createEventWriter } from "tfproto/node";
import { toExample } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { fixture, fixtureJson, fixturePath, noise } from "../support/helpers.js";
import { fileWith, useInspector } from "../support/inspector.js";
import { recordFile } from "../support/records.js";
import { tempDir } from "../support/temp-dir.js";

const openPage = useInspector();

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

test("a message's type is picked, its tree opens, and its JSON downloads", async () => {
  const { page, open, shows, click } = await openPage();
  await open(fileWith("op.gz", gzipSync(fixture("messages/op_metadata.binpb"))));
  await shows("it could be xla.OpMetadata");
  await page.getByLabel("Type").fill("xla.OpMetadata");
  await page.locator("summary", { hasText: "profileInfo" }).press("Enter");
  await shows("relativeSpeedup");
  const [download] = await Promise.all([page.waitForEvent("download"), click("Download JSON")]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual(fixtureJson("messages/op_metadata.json"));
});

test("a shard has pages, and its images are pictures", async () => {
  const { page, shows, click } = await openPage();
  await click("Detection shard");
  await click("Next");
  await shows("21–24 of 24");
  await expect
    .poll(() => page.$$eval("td img", (images) => images.map((image) => image.naturalWidth)))
    .toEqual(Array(4).fill(256));
});

test("a folder of logs has its runs overlaid, and a function shows its nodes", async () => {
  const { page, shows, click } = await openPage();
  await page.setInputFiles("#folder", fixturePath("events/logdir/keras"));
  await page
    .getByRole("img", { name: /^epoch_loss: keras\/train ends at 1.32273; keras\/validation ends at 3.44349$/ })
    .waitFor();
  await page.setInputFiles("#folder", fixturePath("graphs/saved_model"));
  await click("__inference_halve_4407");
  await shows("AssignAddVariableOp");
});

test("a dropped folder is read", async () => {
  const { page, shows } = await openPage();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [fixturePath("tfdbg/shape")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  await shows("SHAPE dump has no health data");
  await shows("DT_FLOAT [3, 2]");
});

test("a damaged file shows what was readable, and what is wrong and where", async () => {
  const { open, shows, page } = await openPage();
  await open(fixturePath("tfrecord/damaged/bad_data_crc.tfrecord"));
  await shows("from byte 84 to 168");
  await shows("1–19 of 19");
  await open(fileWith("cut.delimited", fixture("messages/traces.delimited").subarray(0, -3)));
  await shows(/the input ends .*at byte \d+ \(record 17\)/);
  await shows("1–17 of 17");
  await open(fileWith("cut.pb", fixture("graphs/saved_model/saved_model.pb").subarray(0, 9000)));
  await page.getByLabel("Type").fill("tensorflow.SavedModel");
  await shows(/the input ends inside a field .* in tensorflow.SavedModel.meta_graphs/);
});

test("text from a file is never markup", async () => {
  const markup = "<b id=injected>bold</b>";
  const { page, open, shows } = await openPage();
  await open(
    fileWith(
      "<i id=injected>",
      await recordFile([Example.toBinary(toExample({ [markup]: markup, svg: "<svg id=injected />" }))]),
    ),
  );
  await shows(markup);
  expect(await page.locator("#injected, td img").count()).toBe(0);
  const logs = tempDir();
  const writer = createEventWriter(join(logs, "<i id=injected>"));
  const other = createEventWriter(join(logs, "other"));
  await Promise.all([writer.scalar(markup, 1, 1), writer.close(), other.close()]);
  await page.setInputFiles("#folder", logs);
  await shows("/<i id=injected>");
  expect(await page.locator("#injected").count()).toBe(0);
});

test("a 1 GB shard shows its first page while it is counted, turns pages, and can be cancelled", async () => {
  const rows = Array.from({ length: 10_000 }, (_, id) =>
    Example.toBinary(toExample({ id: BigInt(id), blob: noise(1000, id) })),
  );
  const block = await recordFile(rows);
  const path = fileWith("large.tfrecord", block);
  for (let size = block.length; size < 1e9; size += block.length) appendFileSync(path, block);
  const { page, open, shows, click } = await openPage();
  await open(path);
  await shows(/1–20 of at least [\d,]{5,}/);
  await click("Next");
  await shows(/21–40 of at least/);
  await page.getByLabel("Page").fill("200");
  await page.keyboard.press("Enter");
  await page.getByRole("cell", { name: "3980", exact: true }).nth(1).waitFor();
  expect(await page.$eval("progress", (bar) => bar.position)).toBeLessThan(1);
  await click("Cancel");
  await shows("was cancelled");
  await shows(/3,981–4,000 of at least/);
});
