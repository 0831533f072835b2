// The inspector's samples in Firefox. Screenshots go to .cache/screenshots.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchFirefox } from "../support/firefox.js";
import { root } from "../support/helpers.js";
import { serveInspector } from "../support/inspector.js";
import { SAMPLE_TEXTS } from "../support/samples.js";

const screenshots = join(root, ".cache/screenshots");
const shared = {};

beforeAll(async () => {
  mkdirSync(screenshots, { recursive: true });
  shared.server = await serveInspector();
  shared.browser = await launchFirefox();
});
afterAll(async () => {
  await shared.browser?.close();
  await shared.server?.close();
});

async function openSample(sample) {
  const page = await shared.browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.setViewport({ width: 1200, height: 800 });
  await page.goto(shared.server.url);
  const click = (label) => page.locator(`::-p-xpath(//button[.="${label}"])`).click();
  const shows = (text) =>
    page.waitForFunction((text) => document.querySelector("main").textContent.includes(text), {}, text);
  await click(sample);
  await shows(SAMPLE_TEXTS[sample]);
  await page.waitForSelector("progress", { hidden: true });
  return { page, click, shows };
}

test.each(Object.keys(SAMPLE_TEXTS))("%s opens with no notice", async (sample) => {
  const { page } = await openSample(sample);
  await page.screenshot({ path: join(screenshots, `firefox-${sample.replace(" ", "-")}.png`) });
  expect(await page.$$eval(".notice", (notices) => notices.map(({ textContent }) => textContent))).toEqual([]);
});

test("a chart follows the pointer and the keyboard, and each kind of logged value shows", async () => {
  const { page, click, shows } = await openSample("Training logs");
  await shows("Not drawn");
  const label = await page.waitForSelector('::-p-xpath(//*[@class="x-labels"]/*[.="500"])');
  const { x, y, width } = await label.boundingBox();
  await page.mouse.click(x + width / 2, y - 40);
  await shows("at step 500");
  await page.keyboard.press("ArrowRight");
  await shows("at step 550");
  for (const [tab, text] of [
    ["Histograms", "384 values"],
    ["Text", "heard"],
    ["Hyperparameters", "learning_rate"],
  ]) {
    await click(tab);
    await shows(text);
  }
  await click("Images");
  await page.waitForFunction(() => document.querySelector("main img")?.naturalWidth === 144);
  await click("Audio");
  await page.waitForFunction(() => document.querySelector("audio")?.duration > 0);
  expect(await page.$eval("audio", ({ duration }) => duration)).toBeCloseTo(2048 / 8000);
});
