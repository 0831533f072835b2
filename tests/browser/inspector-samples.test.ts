import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { DebugEvent } from "tfproto/tensorflow";
import { readRecords } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { root } from "../support/helpers.js";
import { useInspector } from "../support/inspector.js";
import { SAMPLE_TEXTS } from "../support/samples.js";

const openPage = useInspector();
const folder = join(root, "inspector/samples");
const paths = readdirSync(folder, { recursive: true })
  .map((name) => join(folder, name))
  .filter((path) => statSync(path).isFile());

test("every sample opens by keyboard, fits the window, and gives no notice", async () => {
  const { page, shows, screenshots } = await openPage();
  expect(await page.locator("#samples button").allTextContents()).toEqual(Object.keys(SAMPLE_TEXTS));
  for (const _ of ["Open files", "Open a folder"]) await page.keyboard.press("Tab");
  for (const [sample, text] of Object.entries(SAMPLE_TEXTS)) {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await shows(text);
    await screenshots(`sample-${sample.replace(" ", "-")}`);
    expect(await page.locator(".notice").allTextContents(), sample).toEqual([]);
  }
});

test("a sample is fetched only when it is picked, and a failure is told", async () => {
  const { page, click, shows } = await openPage();
  const fetched = () =>
    page.evaluate(() => performance.getEntriesByType("resource").filter((entry) => entry.initiatorType === "fetch"));
  await click("Trace stream");
  await shows(SAMPLE_TEXTS["Trace stream"]);
  expect(await fetched()).toHaveLength(1);
  await page.route("**/*.tfrecord", (route) => route.fulfill({ status: 404, body: "not found" }));
  await click("Detection shard");
  await shows("The sample signs-00000-of-00001.tfrecord could not be fetched.");
});

test("the samples are small, and hold no absolute path", () => {
  expect(paths.reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThan(600_000);
  for (const path of paths) expect(readFileSync(path, "latin1"), path).not.toMatch(/\/(root|home|tmp|usr|Users)\//);
});

test("the dump holds the text of our own scripts only", async () => {
  const withText = [];
  for await (const record of readRecords(readFileSync(paths.find((path) => path.endsWith(".source_files"))))) {
    const { filePath, hostName, lines } = DebugEvent.fromBinary(record).what.value;
    expect(hostName).toBe("trainer");
    if (lines.length > 0) withText.push(filePath);
  }
  expect(withText).toEqual(["overfit.py", "chords.py"]);
});
