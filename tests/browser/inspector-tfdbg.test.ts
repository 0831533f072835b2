import { expect, test } from "vitest";
import { changed, dumpOfValues } from "../support/dumps.js";
import { fixturePath } from "../support/helpers.js";
import { folderWith, useInspector } from "../support/inspector.js";

const openPage = useInspector();
const folderOf = (files) => folderWith(Object.fromEntries(files.map(({ name, source }) => [name, source])));
const findings = (page) => () => page.locator(".findings > *").allTextContents();
const SLOWLY = { timeout: 20_000 };

test("the first NaN is shown as well as the first infinity, and a filter finds them", async () => {
  const { page, open, shows, rows, screenshots } = await openPage();
  await open(folderOf(await dumpOfValues([1, Number.NEGATIVE_INFINITY, 1, Number.NaN, Number.NaN])));
  await expect
    .poll(findings(page), SLOWLY)
    .toEqual([
      expect.stringMatching(/^First infinity.*trace 1: 1 × −∞/),
      expect.stringMatching(/^First NaN.*trace 3: 1 × NaN.*return tf.math.log/),
    ]);
  await screenshots("tfdbg");
  await page.getByLabel("Only NaN and infinity").check();
  await shows("2 others left out");
  expect((await rows()).map(([index]) => index)).toEqual(["1", "3", "4"]);
  await page.getByLabel("Filter traces").fill("log infinity");
  await shows("4 others left out");
  expect((await rows()).map(([index]) => index)).toEqual(["1"]);
});

test("page 61 is page 61, and a page that is not there says so", async () => {
  const { page, open, shows, rows } = await openPage();
  await open(folderOf(await dumpOfValues(Array(3210).fill(1))));
  const turnTo = async (number) => {
    await page.getByLabel("Page", { exact: true }).fill(number);
    await page.keyboard.press("Enter");
  };
  await turnTo("61");
  await shows("3,001–3,050 of 3,210");
  expect((await rows())[0][0]).toBe("3000");
  await turnTo("66");
  await shows("There is no page 66 to show. The last page is 65.");
  await shows("No recorded tensor has a NaN or an infinity.");
});

test("eager ops are listed, and an unknown output is not called 0", async () => {
  const { page, open, shows, click, rows } = await openPage();
  await open(fixturePath("tfdbg_runs/eager_first"));
  await shows("Log:0, run eagerly: 1 × NaN");
  await click("Eager ops");
  await expect.poll(async () => (await rows()).map((cells) => cells[1]), SLOWLY).toContain("Log:0");
  await open(fixturePath("tfdbg_runs/slot"));
  await expect
    .poll(findings(page), SLOWLY)
    .toEqual([expect.stringContaining("SparseAdd (output unknown)"), "No recorded tensor has a NaN."]);
});

test("a run's hosts are one dump, and other runs can be chosen", async () => {
  const { page, open, shows, screenshots } = await openPage();
  await open(fixturePath("tfdbg_runs"));
  await page.getByLabel("Dump (4 here)").selectOption({ index: 3 });
  await shows("2 hosts");
  await shows("Log:0 (Log) in f, trace 0: 1 × NaN");
  await screenshots("tfdbg-hosts");
});

test("the source needs no scrolling in a narrow window, and opens in full", async () => {
  const { page, open, shows } = await openPage({ viewport: { width: 380, height: 800 } });
  await open(fixturePath("tfdbg_runs/two_hosts"));
  const source = page.locator("td summary").first();
  const { x, width } = await source.boundingBox();
  expect(x + width).toBeLessThan(364);
  await source.click();
  await shows(/^\/home\/example\/src\/make_tfdbg.py:40$/);
});

test("a full buffer, a cut file, a wrong checksum and a missing file each have their name, once", async () => {
  const { page, open, shows, settled } = await openPage();
  const files = await dumpOfValues([1, 1, 1]);
  const withTraces = (change) => changed(files, "graph_execution_traces", change);
  const faults = [
    [await dumpOfValues(Array(1000).fill(1)), "circular buffer was probably full"],
    [await withTraces((bytes) => bytes.subarray(0, -3)), "Cut short"],
    [await withTraces((bytes) => bytes.with(-1, ~bytes.at(-1))), "Wrong checksum"],
    [files.filter(({ name }) => !name.endsWith(".graphs")), "the dump is incomplete"],
  ];
  for (const [dump, text] of faults) {
    await open(folderOf(dump));
    await shows(text);
    await settled();
    expect(await page.locator(".notice").allTextContents()).toEqual([expect.stringContaining(text)]);
  }
});

test("the traces after a damaged one are listed, and so are their messages", async () => {
  const { page, open, shows, rows, screenshots } = await openPage();
  const damage = (bytes) => bytes.with(14, ~bytes[14]);
  const files = await changed(await dumpOfValues([1, 1, Number.NaN, 1]), "graph_execution_traces", damage);
  await open(folderOf(files));
  await expect.poll(async () => (await rows()).length).toBe(3);
  await expect.poll(findings(page)).toContainEqual(expect.stringContaining("1 × NaN"));
  await shows("Wrong checksum");
  await screenshots("tfdbg-damaged");
  await open(folderOf(files.filter(({ name }) => name.endsWith(".graph_execution_traces"))));
  await shows("(3 messages, and 1 row for faults)");
});

test("a dump that cannot tell a NaN from an infinity says so, and one file asks for its folder", async () => {
  const { open, shows } = await openPage();
  await open(fixturePath("tfdbg/curt_health"));
  await shows("A CURT_HEALTH dump cannot tell the two apart.");
  await open(fixturePath("tfdbg/curt_health/tfdbg_events.1798195944.example.graphs"));
  await shows("Open its folder");
});
