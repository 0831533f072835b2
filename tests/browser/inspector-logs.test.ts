// What the logs view shows beside its scalar charts.
import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { DataType } from "tfproto/mini/tensorflow";
import { expect, test } from "vitest";
import { concat, fixtureJson, fixturePath, utf8 } from "../support/helpers.js";
import { fileWith, folderWith, useInspector } from "../support/inspector.js";
import { chartIn, logFolder, logOf, scalarLog, writtenLog } from "../support/logs.js";
import { recordFile } from "../support/records.js";

const openPage = useInspector();
const { runs } = fixtureJson("events/logdir.expected.json");
const cardIn = (page, tag) => page.locator("figure", { has: page.getByText(tag, { exact: true }) });
const png = Buffer.from(runs.tf2.tiles.points[0].value.values[2], "base64");
const imageValue = (bytes) => ({ tag: "frame", value: { case: "image", value: { encodedImageString: bytes } } });
const widths = (page) => page.$$eval("main img", (images) => images.map((image) => image.naturalWidth));

/** A GIF of one pixel, whose header gives it this width. */
function gif(width) {
  const bytes = Buffer.from("R0lGODlhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs=", "base64");
  bytes.writeUInt16LE(width, 6);
  return bytes;
}

test("TensorFlow 2's histograms, text and audio are shown as TensorBoard reads them", async () => {
  const { page, open, click, rows, shows, screenshots } = await openPage();
  await open(fixturePath("events/logdir/tf2"));
  await click("Histograms");
  const weights = cardIn(page, "weights");
  await weights.getByText("8 stored buckets").click();
  await expect
    .poll(async () => (await rows()).flatMap(([count, from, to]) => [from, to, count].map(Number)))
    .toEqual(runs.tf2.weights.points[1].value.values);
  const heights = await weights.locator("rect").evaluateAll((bars) => bars.map((bar) => bar.height.baseVal.value));
  expect(heights.map((height) => Math.round((height / heights[4]) * 56))).toEqual([4, 8, 25, 33, 56, 42, 22, 10]);
  await shows("200 values, from -2.81957 to 1.95745.");
  await shows("This step has no values.");
  await shows("2 values, from 3 to 3.");
  await screenshots("logs-histograms");

  await click("Text");
  await shows("step 1: **ça va** 😀");
  await expect.poll(rows).toEqual([
    ["a", "b"],
    ["1", "2"],
  ]);
  await page.getByLabel("Step of notes").press("Home");
  await shows("step 0: **ça va** 😀");

  await click("Audio");
  await expect.poll(() => page.$eval("audio", ({ duration }) => duration)).toBeGreaterThan(0);
});

test("TensorFlow 1's uneven buckets are regrouped, and what is not drawn is counted", async () => {
  const { page, open, click, rows, shows } = await openPage();
  await open(fixturePath("events/logdir/tf1"));
  await click("Histograms");
  await page.getByLabel("Step of weights").press("Home");
  await shows(/^40 values, .* The bars are estimates/);
  const counts = (await page.locator("rect").allTextContents()).map(Number.parseFloat);
  expect(counts).toHaveLength(30);
  expect(counts.reduce((sum, count) => sum + count)).toBeCloseTo(40, 3);
  await click("Not drawn");
  await expect.poll(rows).toEqual([
    ["tf1", "Graph", "1"],
    ["tf1", "Meta graph", "1"],
    ["tf1", "pr/pr_curves (pr_curves)", "3"],
  ]);
});

test("a tag's plugin holds for the later files of its run, and for no other run", async () => {
  const values = (step, isNamed) => {
    const value = (tag, pluginName, tensor) => [
      step,
      { tag, metadata: isNamed ? { pluginData: { pluginName } } : undefined, value: { case: "tensor", value: tensor } },
    ];
    return logOf([
      value("loss", "scalars", { dtype: DataType.DT_FLOAT, floatVal: [step] }),
      value("note", "text", { dtype: DataType.DT_STRING, stringVal: [utf8(`note ${step}`)] }),
    ]);
  };
  const { open, click, rows, shows } = await openPage();
  await open(
    folderWith({
      "a/events.out.tfevents.1": await values(1, true),
      "a/events.out.tfevents.2": await values(2, false),
      "b/events.out.tfevents.3": await values(3, false),
    }),
  );
  await click("Text");
  await shows("note 2");
  await click("Not drawn");
  await expect.poll(rows).toEqual([
    ["b", "loss", "1"],
    ["b", "note", "1"],
  ]);
});

test("names with backslashes, as an archive from Windows can leave, are sorted into runs", async () => {
  const log = (value) => scalarLog({ x: [[0, value]] });
  const { page, open } = await openPage();
  const folder = folderWith({ "a\\events.out.tfevents.1": await log(1), "b\\events.out.tfevents.1": await log(2) });
  await open(readdirSync(folder).map((name) => join(folder, name)));
  await expect.poll(chartIn(page, "x").readings).toEqual(["a: 1 at step 0", "b: 2 at step 0"]);
});

test("a histogram of NaNs, a sound that cannot be played and a picture that is none each say so", async () => {
  const { open, click, shows, download } = await openPage();
  const junk = Uint8Array.of(1, 2, 3);
  const histogram = await writtenLog((writer) => writer.histogram("h", [1, Number.NaN], 0, { buckets: 5 }));
  const sound = { tag: "s", value: { case: "audio", value: { encodedAudioString: junk, contentType: "text/html" } } };
  await open(
    await logFolder({
      a: histogram,
      b: logOf([
        [0, sound],
        [0, imageValue(junk)],
      ]),
    }),
  );
  await shows("Not drawn: 5 buckets with a NaN");
  await click("Images");
  await shows("3 bytes that are no PNG");
  await click("Audio");
  expect([...(await download("Download it")).bytes]).toEqual([1, 2, 3]);
});

test("every step of an image can be shown, and opens large", async () => {
  const { page, open, shows } = await openPage();
  await open(await logFolder({ run: logOf(Array.from({ length: 45 }, (_, i) => [i * 10, imageValue(gif(i + 1))])) }));
  await shows("step 440 (45 of 45)");
  await expect.poll(() => widths(page)).toEqual([45]);
  for (const key of ["Home", "ArrowRight"]) await page.getByLabel("Step of frame").press(key);
  await shows("step 10 (2 of 45)");
  await expect.poll(() => widths(page)).toEqual([2]);
  await page.getByTitle("Enlarge").press("Enter");
  await expect.poll(async () => (await page.locator("dialog img").boundingBox()).height).toBeGreaterThan(500);
});

test("of 400 MB of images a bounded part is kept, and the others are read again", async () => {
  const path = fileWith("events.out.tfevents.1", "");
  for (let step = 0; step < 100; step++)
    appendFileSync(path, await logOf([[step, imageValue(concat(gif(step + 1), new Uint8Array(4e6)))]]));
  const { page, open } = await openPage();
  await open(path);
  await expect.poll(() => widths(page), { timeout: 300_000 }).toEqual([100]);
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
  expect(usedSize + backingStorageSize).toBeLessThan(200e6);
  await page.getByLabel("Step of frame").fill("40");
  await expect.poll(() => widths(page)).toEqual([41]);
});

test("the hyperparameters are a table beside the last scalars, which sorts and follows the runs", async () => {
  const trial = (hparams, loss) =>
    writtenLog((writer) =>
      Promise.all([writer.hparams(hparams), writer.scalar("loss", 9, 0), writer.scalar("loss", loss, 1)]),
    );
  const { page, open, click, rows, shows } = await openPage();
  await open(
    await logFolder({
      t1: trial({ rate: 0.000446, optimizer: "adam" }, 0.5),
      t2: trial({ rate: 0.000454, warm: true }, Number.NaN),
      t10: trial({ rate: 1e-5, optimizer: "sgd" }, 0.25),
      "t10/validation": scalarLog({ loss: [[1, 0.75]] }),
    }),
  );
  await click("Hyperparameters");
  await expect.poll(rows).toEqual([
    [" t1", "adam", "0.000446", "", "0.5", "0.5", ""],
    [" t2", "", "0.000454", "true", "NaN", "9", ""],
    [" t10", "sgd", "0.00001", "", "0.25", "0.25", "0.75"],
  ]);
  const order = async () => (await rows()).map(([run]) => run.trim());
  await click("last loss");
  await expect.poll(order).toEqual(["t10", "t1", "t2"]);
  await page.keyboard.press("Enter");
  await expect.poll(order).toEqual(["t1", "t10", "t2"]);
  await page.getByLabel("t1", { exact: true }).uncheck();
  await page.getByLabel("Filter columns").fill("validation");
  await shows("5 columns left out");
  await expect.poll(rows).toEqual([
    [" t10", "0.75"],
    [" t2", ""],
  ]);
});

test("a sweep that is run twice into one folder gives each trial its own last and best scores", async () => {
  const trial = (lr, scores) =>
    writtenLog(async (writer) => {
      await writer.hparams({ lr });
      for (const [step, score] of scores.entries()) await writer.scalar("accuracy", score, step);
    });
  const { page, open, click, rows } = await openPage();
  await open(
    folderWith({
      "run-0/events.out.tfevents.1": await trial(0.1, [0.2, 0.6, 0.4]),
      "run-0/events.out.tfevents.2": await trial(0.01, [0.5, 0.93]),
    }),
  );
  await click("Hyperparameters");
  await expect.poll(rows).toEqual([
    [" run-0 trial 1", "0.1", "0.4", "0.6"],
    [" run-0 trial 2", "0.01", "0.93", "0.93"],
  ]);
  expect(await page.locator("th").allTextContents()).toEqual(["Run ▲", "lr", "last accuracy", "max accuracy"]);
});

test("scores are in view beside 200 settings, and at 375 px so are the run and the sorted column", async () => {
  const fixed = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`a_long_setting_${i}`, i]));
  const trial = (lr) =>
    writtenLog((writer) =>
      Promise.all([writer.hparams({ ...fixed, lr }), writer.scalar("validation/loss", lr * 2, 0)]),
    );
  const { page, open, click, screenshots } = await openPage();
  await open(await logFolder({ "a_trial_with_a_long_name_lr=0.25": trial(0.25), b: trial(0.5) }));
  await click("Hyperparameters");
  const isInSight = (locator) =>
    locator.evaluate((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return [left + 1, right - 1].every((x) => element.contains(document.elementFromPoint(x, (top + bottom) / 2)));
    });
  const score = page.getByRole("button", { name: "last validation/loss" });
  expect(await isInSight(score)).toBe(true);
  await page.setViewportSize({ width: 375, height: 800 });
  await score.press("Enter");
  await page.getByRole("button", { name: "last validation/loss ▲" }).waitFor();
  for (const left of [0, 5000]) {
    await page.locator(".scroller").evaluate((scroller, left) => scroller.scrollTo({ left }), left);
    for (const part of [score, page.locator("td.sorted").first(), page.locator("td").first()])
      expect(await isInSight(part), `scrolled to ${left}`).toBe(true);
  }
  await screenshots("logs-hparams");
});

test("a wide, low image keeps its proportions, and a summary's description is shown", async () => {
  const strip = gif(900);
  strip.writeUInt16LE(40, 8);
  const described = (value, summaryDescription) => [0, { ...value, metadata: { summaryDescription } }];
  const loss = { tag: "loss", value: { case: "simpleValue", value: 1 } };
  const log = logOf([
    described(imageValue(strip), "Attention by token"),
    described(loss, "Mean over the batch"),
    [1, loss],
  ]);
  const { page, open, click, shows, screenshots } = await openPage();
  await open(await logFolder({ run: log }));
  await shows("Mean over the batch");
  await click("Images");
  await shows("Attention by token");
  await screenshots("logs-strip");
  await page.setViewportSize({ width: 375, height: 800 });
  await page.getByTitle("Enlarge").click();
  for (const within of ["main", "dialog"]) {
    const ratio = () => page.$eval(`${within} img`, ({ clientWidth, clientHeight }) => clientWidth / clientHeight);
    await expect.poll(async () => Math.abs((await ratio()) - 900 / 40)).toBeLessThan(1);
  }
});

test("a hidden run's cards are counted, and the filter of tags stays", async () => {
  const { page, click, shows, screenshots } = await openPage();
  await click("Training logs");
  for (const tab of ["Histograms", "Text", "Audio", "Hyperparameters", "Images"]) {
    await click(tab);
    await screenshots(`logs-sample-${tab}`);
  }
  await page.getByLabel("Filter tags").fill("confusion");
  await page.getByLabel("narrow", { exact: true }).uncheck();
  await shows("1 more in hidden runs");
  await expect.poll(() => widths(page)).toEqual([144, 144, 144]);
  expect(await page.getByLabel("Filter tags").inputValue()).toBe("confusion");
});

test("text from a log is never markup", async () => {
  const markup = "<b id=injected>bold";
  const log = writtenLog(async (writer) => {
    await writer.scalar(markup, 1, 1);
    await writer.histogram(markup, [1], 1);
    await writer.image(markup, png, 1);
    await writer.text(markup, markup, 1);
    await writer.hparams({ [markup]: markup });
  });
  const { page, open, click, shows } = await openPage();
  await open(await logFolder({ "<i id=injected>": log, other: scalarLog({ x: [[0, 0]] }) }));
  for (const tab of ["Scalars", "Histograms", "Images", "Text", "Hyperparameters"]) {
    await click(tab);
    await shows(markup);
    expect(await page.locator("#injected").count(), tab).toBe(0);
  }
});

test("a torn file and a corrupt one are each told once, by name, and give every sound point", async () => {
  const whole = await scalarLog({
    x: [
      [0, 1],
      [1, 2],
      [2, 3],
      [3, 4],
    ],
  });
  const corrupt = whole.with(Math.round(whole.length * 0.65), 0xff);
  const { page, open, click, shows } = await openPage();
  await open(await logFolder({ corrupt, torn: whole.subarray(0, -3) }));
  await expect.poll(chartIn(page, "x").readings).toEqual(["corrupt: 4 at step 3", "torn: 3 at step 2"]);
  await click("Not drawn");
  await shows("Nothing was found that the other tabs leave out.");
  expect(await page.locator(".notice").allTextContents()).toEqual([
    expect.stringMatching(/^Wrong checksum: .*corrupt\/events.* skipped \d+ unreadable bytes/),
    expect.stringMatching(/^Cut short, or still being written: .*torn\/events/),
  ]);
});

test("the images after a damaged record are shown, and a record that is no event says that it ends its file", async () => {
  const frame = (step) => logOf([[step, imageValue(gif(step))]]);
  const damaged = (await frame(2)).with(20, 0xff);
  const noEvent = await recordFile([Uint8Array.of(0xff)]);
  const { page, open, shows } = await openPage();
  const run = concat(await frame(1), damaged, await frame(3), noEvent, await frame(4));
  await open(await logFolder({ run, other: logOf([]) }));
  await shows("step 3 (2 of 2)");
  await expect.poll(() => widths(page)).toEqual([3]);
  await shows(/^Wrong checksum/);
  await shows(/The rest of this file is left out\.$/);
});
