// Logs that change while the page shows them, and the address that keeps the user's place.
import { once } from "node:events";
import { appendFileSync, mkdirSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { concat } from "../support/helpers.js";
import { folderWith, useInspector } from "../support/inspector.js";
import { chartIn, logFolder, scalarLog, writtenLog } from "../support/logs.js";
import { startView } from "../support/view.js";

const openPage = useInspector();
const LOG = "events.out.tfevents.1";
const eventually = (read) => expect.poll(read, { timeout: 30_000 });
/** Each point's value is its step. */
const steps = (from, to, tag = "loss") =>
  scalarLog({ [tag]: Array.from({ length: to - from }, (_, i) => [from + i, from + i]) });
const notes = (...numbers) =>
  writtenLog((writer) => Promise.all(numbers.map((step) => writer.text("note", `note ${step}`, step))));

async function view(folder) {
  const server = await startView(folder);
  const write = async (run, bytes) => {
    mkdirSync(join(folder, run), { recursive: true });
    appendFileSync(join(folder, run, LOG), await bytes);
  };
  return { ...server, ...(await openPage({ url: server.url })), write };
}

test("new points, tags and runs appear by themselves, and the user's choices stay", async () => {
  const { page, write, shows, screenshots } = await view(await logFolder({ b: steps(0, 101), c: steps(0, 5) }));
  const { plot, readings, goTo, root } = chartIn(page, "loss");
  await page.getByLabel("c", { exact: true }).uncheck();
  await page.getByLabel("Filter tags").fill("los");
  await page.getByLabel("Smoothing").fill("0.01");
  await goTo(60);
  await plot.press("+");
  await eventually(() => plot.getAttribute("aria-valuemax")).toBe("85");
  const colour = await root.locator(".swatch").getAttribute("style");
  const stepBox = root.getByLabel("Step", { exact: true });
  await stepBox.fill("7");

  await write("b", concat(await steps(101, 200), await steps(0, 3, "val_loss"), await steps(0, 3, "accuracy")));
  await write("a", steps(0, 2));
  await shows("2 of 3 runs shown");
  await eventually(chartIn(page, "val_loss").readings).toEqual([expect.stringMatching(/^b: 2 at step 2/)]);
  await shows("1 other left out");
  await eventually(readings).toEqual([
    expect.stringMatching(/^a: 1 at/),
    expect.stringMatching(/^b: 60 at step 60, smoothed/),
  ]);
  expect(await plot.getAttribute("aria-valuemax")).toBe("85");
  expect(await root.locator(".swatch").last().getAttribute("style")).toBe(colour);
  expect(await stepBox.evaluate((box) => [box.value, box === document.activeElement])).toEqual(["7", true]);
  await plot.press("End");
  await eventually(async () => (await readings())[1]).toMatch(/^b: 199 at step 199/);
  await screenshots("logs-live");
});

test("an update reads only the new bytes, and waits for the rest of a torn record", async () => {
  const { page, write } = await view(await logFolder({ a: steps(0, 20_000), done: steps(0, 9, "other") }));
  const { readings } = chartIn(page, "loss");
  await eventually(readings).toEqual(["a: 19999 at step 19999"]);
  const replies = [];
  page.on("response", (reply) => reply.url().includes("/files/") && replies.push(reply));
  const more = await steps(20_000, 20_010);
  await write("a", more.subarray(0, -5));
  await eventually(readings).toEqual(["a: 20008 at step 20008"]);
  await write("a", more.subarray(-5));
  await eventually(readings).toEqual(["a: 20009 at step 20009"]);
  const bytes = replies.reduce((sum, reply) => sum + Number(reply.headers()["content-length"]), 0);
  expect(bytes).toBeLessThan(more.length + 1000);
  expect(replies.filter((reply) => reply.url().includes("done"))).toEqual([]);
  expect(await page.locator(".notice:visible").count()).toBe(0);
});

test("an empty folder fills, a new kind of value gets a tab, and a slider that was moved stays", async () => {
  const folder = folderWith({ ".keep": "" });
  const { page, write, shows, click } = await view(folder);
  await shows("That folder has no files yet.");
  await write("a", steps(0, 2));
  await eventually(chartIn(page, "loss").readings).toEqual(["a: 1 at step 1"]);
  await write("a", notes(0, 1));
  await click("Text");
  await shows("note 1");
  await write("a", notes(2));
  await shows("note 2");
  await page.getByLabel("Step of note").press("Home");
  await write("a", notes(3));
  await shows("step 0 (1 of 4)");
  await shows("note 0");
});

test("a synced copy goes on, a replaced log starts afresh, a deleted run goes, and a stopped server is named", async () => {
  const folder = await logFolder({ a: steps(0, 5), b: steps(0, 5) });
  const { page, shows, child } = await view(folder);
  const { readings, notes } = chartIn(page, "loss");
  const replace = async (run, bytes) => {
    writeFileSync(join(folder, ".copy"), await bytes);
    renameSync(join(folder, ".copy"), join(folder, run, LOG));
  };
  await eventually(readings).toHaveLength(2);
  await replace("a", steps(0, 8));
  await replace("b", steps(1, 3));
  await eventually(readings).toEqual(["a: 7 at step 7", "b: 2 at step 2"]);
  expect(await notes()).toEqual([]);
  expect(await page.locator(".notice:visible").allTextContents()).toEqual([expect.stringMatching(/^b\/.* has shrunk/)]);
  rmSync(join(folder, "b"), { recursive: true });
  await eventually(readings).toEqual(["a: 7 at step 7"]);
  child.kill();
  await once(child, "exit");
  await shows("The page no longer follows the files: tfproto view has stopped");
});

test("a served log is read on past a damaged record", async () => {
  const log = concat(await steps(0, 2), (await steps(2, 3)).with(20, 0xff));
  const { page, write, shows } = await view(await logFolder({ a: log }));
  await eventually(chartIn(page, "loss").readings).toEqual(["a: 1 at step 1"]);
  await write("a", steps(3, 5));
  await eventually(chartIn(page, "loss").readings).toEqual(["a: 4 at step 4"]);
  await shows(/^Wrong checksum/);
});

test("a reading that is cancelled can go on", async () => {
  const { url } = await startView(await logFolder({ a: steps(0, 5), b: steps(0, 5) }));
  const { page, click, shows } = await openPage({ url });
  await page.route("**/files/b*", () => {});
  const waiting = page.waitForRequest("**/files/b*");
  await page.reload();
  await waiting;
  await click("Cancel");
  await shows("Only a part of the logs has been read.");
  await page.unroute("**/files/b*");
  await click("Read on");
  await eventually(chartIn(page, "loss").readings).toEqual(["a: 4 at step 4", "b: 4 at step 4"]);
});

test("a reload and Back return to the same tab, filters and runs", async () => {
  const log = concat(await steps(1, 5), await steps(0, 5, "rate"), await notes(0));
  const { page, click, shows } = await view(await logFolder({ adam1: log, adam2: log, sgd: log }));
  await page.getByLabel("adam2", { exact: true }).uncheck();
  await page.getByLabel("Filter runs").fill("adam");
  await page.getByLabel("Filter tags").fill("loss");
  await page.getByLabel("Log scale").check();
  await page.getByLabel("Axis").selectOption("Order");
  await click("Text");
  await page.reload();
  await shows("2 more in hidden runs");
  await page.goBack();
  await eventually(chartIn(page, "loss").readings).toEqual(["adam1: 4 at step 4"]);
  await shows("1 other left out");
  await shows("in the order logged");
  expect(await page.getByLabel("Log scale").isChecked()).toBe(true);
});

test("a picked folder whose log has grown keeps every run, says what is missing, and points to tfproto view", async () => {
  const folder = await logFolder({ done: steps(0, 5), running: steps(0, 5) });
  const { page, open, click, shows, rows, screenshots } = await openPage();
  // The log grows after it is picked, while the view's code is on its way.
  const gate = new EventTarget();
  const grown = once(gate, "open");
  await page.route("**/assets/*.js", (route) => grown.then(() => route.continue()));
  await open(folder);
  await shows("Event logs (2 files)");
  appendFileSync(join(folder, "running", LOG), await steps(5, 9));
  gate.dispatchEvent(new Event("open"));
  await eventually(chartIn(page, "loss").readings).toEqual(["done: 4 at step 4"]);
  await shows(/running\/.* has changed on disk.*tfproto view/);
  await shows("2 of 2 runs shown");
  await click("Not drawn");
  await eventually(rows).toEqual([["running", "Log that was not read to its end", "1"]]);
  await screenshots("logs-grown");
});

test("of a picked folder, the run that was written last is read first, before it can grow", async () => {
  const folder = await logFolder({ a: steps(0, 5), running: steps(0, 5) });
  utimesSync(join(folder, "a", LOG), 1e9, 1e9);
  const { page, open } = await openPage();
  await page.exposeFunction("grow", async () => appendFileSync(join(folder, "running", LOG), await steps(5, 9)));
  // The running log grows as soon as the other one is asked for.
  await page.evaluate(() => {
    File.prototype.stream = function () {
      const start = async (controller) => {
        if (this.webkitRelativePath.includes("/a/")) await window.grow();
        controller.enqueue(new Uint8Array(await this.arrayBuffer()));
        controller.close();
      };
      return new ReadableStream({ start });
    };
  });
  await open(folder);
  await eventually(chartIn(page, "loss").readings).toEqual(["a: 4 at step 4", "running: 4 at step 4"]);
});
