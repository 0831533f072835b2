// The scalar charts of the logs view.
import { toTensorProto } from "tfproto/tensor";
import { expect, test } from "vitest";
import { fixtureJson, fixturePath } from "../support/helpers.js";
import { folderWith, useInspector } from "../support/inspector.js";
import { chartIn, logFolder, logOf, scalarLog, writtenLog } from "../support/logs.js";

const openPage = useInspector();
const curve = (length, valueAt) => Array.from({ length }, (_, step) => [step, valueAt(step)]);

async function openRuns(runs) {
  const actions = await openPage();
  actions.page.setDefaultTimeout(150_000);
  await actions.open(await logFolder(runs));
  await actions.shows("Not drawn");
  return { ...actions, chart: (tag) => chartIn(actions.page.locator("main"), tag) };
}

test("Keras's runs are overlaid, with the values that TensorBoard reads", async () => {
  const { page, open } = await openPage();
  await open(fixturePath("events/logdir/keras"));
  const { runs } = fixtureJson("events/logdir.expected.json");
  const last = (run) => runs[`keras/${run}`].epoch_loss.points.at(-1).value.values[0];
  const { readings } = chartIn(page, "epoch_loss");
  await expect.poll(readings).toHaveLength(2);
  const shown = (await readings()).map((text) => /^(\w+): (\S+) at step 2$/.exec(text).slice(1));
  expect(shown.map(([run, value]) => [run, Math.fround(value)])).toEqual([
    ["train", last("train")],
    ["validation", last("validation")],
  ]);
});

test("a run with no point at the cursor gives its own step", async () => {
  const { page, chart } = await openRuns({
    dense: scalarLog({ loss: curve(21, (step) => step) }),
    sparse: scalarLog({
      loss: [
        [0, 7],
        [12, 0.5],
        [20, 3],
      ],
    }),
  });
  const { readings, placeOf } = chart("loss");
  await expect.poll(readings).toEqual(["dense: 20 at step 20", "sparse: 3 at step 20"]);
  await page.mouse.move(...(await placeOf("15")));
  await expect.poll(readings).toEqual(["dense: 15 at step 15", "sparse: 0.5 at step 12"]);
  await page.mouse.move(0, 0);
  await expect.poll(readings).toEqual(["dense: 20 at step 20", "sparse: 3 at step 20"]);
});

test("values keep the digits that tell them apart", async () => {
  const { chart } = await openRuns({
    a: scalarLog({ x: [[1, 0.000446]] }),
    b: scalarLog({ x: [[1, 0.000454]] }),
    c: scalarLog({ x: [[1, 1234567]] }),
  });
  await expect
    .poll(chart("x").readings)
    .toEqual(["a: 0.000446 at step 1", "b: 0.000454 at step 1", "c: 1234567 at step 1"]);
});

test("no axis repeats a label or lacks one, on either scale", async () => {
  const ranges = [
    [0.000446, 0.000454],
    [1234567, 1234568],
    [1, 1 + Number.EPSILON],
    [1, 1 + 1e-11],
    [0.1, 0.1],
    [0, 0],
    [1e-30, 1e30],
    [5e-324, 1e-323],
    [-Number.MAX_VALUE, Number.MAX_VALUE],
    [0.3, 3.1],
    [2, 900],
    [Number.NaN, Number.NaN],
  ];
  const metadata = { pluginData: { pluginName: "scalars" } };
  const double = (tag, value) => ({
    tag,
    metadata,
    value: { case: "tensor", value: toTensorProto({ shape: [], data: Float64Array.of(value) }) },
  });
  const values = ranges.flatMap((range, i) => range.map((value, step) => [10 ** i + step, double(`t${i}`, value)]));
  const { page, chart, screenshots } = await openRuns({ run: logOf(values) });
  const check = async () => {
    for (const [i, range] of ranges.entries()) {
      const { labels, plot } = chart(`t${i}`);
      await expect.poll(() => labels("x")).toEqual([`${10 ** i}`, `${10 ** i + 1}`]);
      const numbers = (await labels("y")).map(Number);
      expect(numbers.length, `${range}`).toBeGreaterThan(1);
      expect(numbers, `${range}`).toEqual([...new Set(numbers)].sort((a, b) => a - b));
      expect(await plot.innerHTML(), `${range}`).not.toMatch(/="[^"]*(NaN|Infinity)[^"]*"/);
    }
  };
  await check();
  await page.getByLabel("Log scale").check();
  await expect.poll(chart("t8").notes).toHaveLength(1);
  await screenshots("logs-extremes");
  await check();
});

test("steps beyond 2^53 are exact", async () => {
  const base = 2n ** 60n + 1n;
  const { chart, screenshots } = await openRuns({ run: scalarLog({ x: [0, 1, 2].map((i) => [base + BigInt(i), i]) }) });
  const { readings, plot, labels, notes } = chart("x");
  await expect.poll(readings).toEqual(["run: 2 at step 1152921504606846979"]);
  await plot.press("ArrowLeft");
  await expect.poll(readings).toEqual(["run: 1 at step 1152921504606846978"]);
  expect(await labels("x")).toEqual(["0", "1", "2"]);
  expect(await notes()).toEqual(["The axis counts from step 1152921504606846977."]);
  expect(await plot.page().locator(".notice").count()).toBe(0);
  await screenshots("logs-large-steps");
});

test("in a million points, a NaN and each infinity leave a mark, a spike shows, and any step can be read", async () => {
  const odd = { 200001: Number.NaN, 500003: 1 / 0, 654321: -1 / 0, 777777: 50 };
  const { chart, screenshots } = await openRuns({ run: scalarLog({ loss: curve(1e6, (i) => odd[i] ?? i % 7) }) });
  const { plot, root, notes, readings, goTo, labels, placeOf } = chart("loss");
  await expect
    .poll(notes)
    .toEqual([
      "× NaN in run: 1 point, at step 200001",
      "△ ∞ in run: 1 point, at step 500003",
      "▽ -∞ in run: 1 point, at step 654321",
    ]);
  expect((await plot.locator(".marks").getAttribute("d")).match(/M/g)).toHaveLength(3);
  expect(Math.abs((await plot.locator(".marks").boundingBox()).x - (await placeOf("200000"))[0])).toBeLessThan(12);
  expect(await labels("y")).toContain("50");
  expect((await plot.locator(".line").boundingBox()).height).toBeGreaterThan(130);
  expect((await plot.innerHTML()).length).toBeLessThan(50_000);
  await root.getByRole("button", { name: "step 200001" }).click();
  await expect.poll(readings).toEqual(["run: NaN at step 200001"]);
  await goTo("123,456");
  await expect.poll(readings).toEqual([`run: ${123456 % 7} at step 123456`]);
  await screenshots("logs-million");
});

test("the keyboard reads each step, and zooms; so does a drag", async () => {
  const { page, chart, click } = await openRuns({ run: scalarLog({ x: curve(101, (step) => step * 2) }) });
  const { plot, readings, labels, placeOf, goTo, root } = chart("x");
  await expect.poll(readings).toHaveLength(1);
  for (const [key, step] of [
    ["Home", 0],
    ["ArrowLeft", 0],
    ["ArrowRight", 1],
    ["PageUp", 12],
    ["End", 100],
  ]) {
    await plot.press(key);
    expect(await readings(), key).toEqual([`run: ${step * 2} at step ${step}`]);
  }
  await plot.press("+");
  await expect.poll(async () => (await labels("x"))[0]).toBe("50");
  await plot.press("-");
  await expect.poll(async () => (await labels("x"))[0]).toBe("0");
  const [from, to] = [await placeOf("20"), await placeOf("40")];
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
  const ends = async () => (await labels("x")).filter((_, i, all) => i === 0 || i === all.length - 1);
  await expect.poll(ends).toEqual(["20", "40"]);
  await goTo(80);
  await expect.poll(ends).toEqual(["70", "90"]);
  await goTo("1.5");
  expect(await root.locator("input").evaluate((box) => box.validationMessage)).toBe("A step is a whole number.");
  await click("Show all steps");
  await expect.poll(() => labels("x")).toContain("0");
});

test("a log scale counts what it cannot show, and smoothing leaves the stored value in sight", async () => {
  const { page, chart } = await openRuns({
    run: scalarLog({
      wide: [
        [0, 1000],
        [1, 0],
        [2, -4],
        [3, 0.01],
      ],
      noisy: [
        [0, 1],
        [1, Number.NaN],
        [2, 4],
      ],
    }),
  });
  await page.getByLabel("Log scale").check();
  await expect
    .poll(chart("wide").notes)
    .toEqual(["A log scale cannot show 0 or less in run: 2 points, the first at step 1"]);
  expect(await chart("wide").labels("y")).toEqual(["0.01", "0.1", "1", "10", "100", "1000"]);
  await page.getByLabel("Smoothing").fill("0.5");
  // (1 × 0.5 + 4) / 1.5
  await expect.poll(chart("noisy").readings).toEqual(["run: 4 at step 2, smoothed 3"]);
});

test("30 runs each have their own line, can be filtered, and are hidden by keyboard", async () => {
  const nameOf = (i) => `sweep/${i % 2 ? "adam" : "sgd"}_${"a_long_name_".repeat(i === 7 ? 9 : 0)}${i}`;
  const logs = Array.from({ length: 30 }, (_, i) => [
    nameOf(i),
    scalarLog({ loss: curve(50, (step) => 1 + i / 10 + 3 / (step / 5 + 1)) }),
  ]);
  const { page, chart, click, shows, screenshots } = await openRuns(Object.fromEntries(logs));
  const { plot, readings, root } = chart("loss");
  await expect.poll(readings).toHaveLength(30);
  const looks = (which = ":not(.overlay) > svg > svg .line") =>
    plot
      .locator(which)
      .evaluateAll((lines) =>
        lines.map((line) => getComputedStyle(line)).map((css) => css.stroke + css.strokeDasharray),
      );
  const before = await looks();
  expect(new Set(before).size).toBe(30);
  await screenshots("logs-30-runs");
  await root.locator(".legend li").first().hover();
  expect(await looks(".overlay .line")).toEqual([before[0]]);

  await page.getByLabel("Filter runs").fill("SGD 8");
  await shows("3 of 30 runs shown");
  for (const key of ["Tab", "Tab", "Tab", "Space"]) await page.keyboard.press(key);
  await expect.poll(async () => (await readings()).map((text) => text.split(":")[0])).toEqual(["sgd_18", "sgd_28"]);
  expect(await looks()).toEqual([before[24], before[29]]);
  await click("None");
  await shows("Only hidden runs have this tag.");
  await page.getByLabel("Filter runs").fill("");
  await expect.poll(readings).toHaveLength(27);

  await click("Enlarge loss");
  const large = chartIn(page.getByRole("dialog"), "loss");
  await expect.poll(large.readings).toHaveLength(27);
  expect((await large.plot.boundingBox()).width).toBeGreaterThan(1000);
  await page.getByRole("dialog").getByRole("button", { name: "All", exact: true }).click();
  await expect.poll(readings).toHaveLength(30);
  await screenshots("logs-enlarged");
});

test("a run that diverged and was resumed shows both passes and its NaNs, and TensorBoard's view on request", async () => {
  const { page, open, screenshots } = await openPage();
  const diverged = curve(30, (step) => (step < 26 ? 10 - step / 4 + Math.max(step - 20, 0) ** 2 / 4 : Number.NaN));
  await open(
    folderWith({
      "resumed/events.out.tfevents.1": await scalarLog({ loss: diverged }),
      "resumed/events.out.tfevents.2": await scalarLog({ loss: curve(41, (step) => 10 - step / 4).slice(20) }),
      "steady/events.out.tfevents.1": await scalarLog({ loss: curve(41, () => 8) }),
    }),
  );
  const { readings, goTo, plot, notes, root } = chartIn(page, "loss");
  await expect
    .poll(notes)
    .toEqual([
      "× NaN in resumed: 4 points, the first at step 26",
      "○ The step goes back in resumed: 1 restart, at step 20",
    ]);
  expect((await plot.locator(".line").first().getAttribute("d")).match(/M/g)).toHaveLength(2);
  expect((await plot.locator(".restarts").getAttribute("d")).match(/M/g)).toHaveLength(1);
  await goTo(24);
  expect(await readings()).toEqual(["resumed: 8, 4 at step 24", "steady: 8 at step 24"]);
  await root.getByRole("button", { name: "step 26" }).click();
  expect((await readings())[0]).toBe("resumed: NaN, 3.5 at step 26");
  await screenshots("logs-restart");
  await page.getByLabel("Hide replaced points").check();
  await expect.poll(notes).toEqual(["Not shown: 10 points that later ones replaced."]);
  expect((await readings())[0]).toBe("resumed: 3.5 at step 26");
});

test("steps that restart in each epoch are all drawn, by step, by order or by time", async () => {
  const log = writtenLog(async (writer) => {
    for (let i = 0; i < 1200; i++) await writer.scalar("loss", 1200 - i, i % 60, { wallTime: 1.7e9 + i * 3 });
  });
  const { page, chart, screenshots } = await openRuns({ run: log });
  const { plot, readings, labels, notes, placeOf } = chart("loss");
  await expect.poll(readings).toEqual(["run: 1 at step 59"]);
  expect((await plot.locator(".line").getAttribute("d")).match(/M/g)).toHaveLength(20);
  await plot.press("Home");
  expect(await readings()).toEqual(["run: 1200, 1140and 18 more at step 0"]);
  await screenshots("logs-epochs");

  await page.getByLabel("Axis").selectOption("Order");
  await expect.poll(() => labels("x")).toContain("1200");
  await page.getByLabel("Point", { exact: true }).fill("62");
  await page.keyboard.press("Enter");
  expect(await readings()).toEqual(["run: 1139 at step 1"]);

  await page.getByLabel("Axis").selectOption("Time");
  await expect.poll(notes).toContain("The axis counts minutes from each run's first point.");
  await page.mouse.move(...(await placeOf("20")));
  // Twenty minutes in is point 400, and a pixel is about one point.
  await expect.poll(readings).toEqual([expect.stringMatching(/^run: (799|800|801) at step (39|40|41)$/)]);
  await screenshots("logs-by-time");
});

test("a chart keeps its zoom and its step when it is enlarged, and when a filter hides it for a while", async () => {
  const { page, chart, click } = await openRuns({ run: scalarLog({ x: curve(101, (step) => step), y: [[0, 0]] }) });
  const stateOf = async ({ plot, readings }) => [await plot.getAttribute("aria-valuemin"), ...(await readings())];
  await expect.poll(chart("x").readings).toHaveLength(1);
  await chart("x").goTo(60);
  await chart("x").plot.press("+");
  await expect.poll(() => stateOf(chart("x"))).toEqual(["35", "run: 60 at step 60"]);
  await click("Enlarge x");
  const large = chartIn(page.getByRole("dialog"), "x");
  await page.mouse.move(0, 0);
  await expect.poll(() => stateOf(large)).toEqual(["35", "run: 60 at step 60"]);
  await large.plot.press("+");
  await page.keyboard.press("Escape");
  await expect.poll(() => stateOf(chart("x"))).toEqual(["48", "run: 60 at step 60"]);
  await page.getByLabel("Filter tags").fill("y");
  await chart("x").plot.waitFor({ state: "detached" });
  await page.getByLabel("Filter tags").fill("");
  await expect.poll(() => stateOf(chart("x"))).toEqual(["48", "run: 60 at step 60"]);
});
