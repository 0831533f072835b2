// What it costs the inspector, in Chromium, to follow a long log under `tfproto view`.
import { once } from "node:events";
import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Page } from "playwright";
import { EventWriter } from "tfproto/events";
import { launchChromium } from "../../tests/support/chromium.js";
import { startTfproto } from "../../tests/support/cli.js";
import { workFolder } from "../inputs.js";
import { printTable, time } from "../report.js";

const POINTS = 1e6;
const POINTS_AN_UPDATE = 100;
const UPDATES = 9;

interface Cost {
  readonly written: number;
  readonly fetched: number;
  readonly busyMs: number;
  readonly waitMs: number;
}

/** Appends the steps from `start` to before `end` in one write, and gives the number of bytes. */
async function appendPoints(path: string, start: number, end: number): Promise<number> {
  const chunks: Uint8Array[] = [];
  const writer = new EventWriter(new WritableStream({ write: (chunk) => void chunks.push(chunk.slice()) }));
  for (let step = start; step < end; step++) await writer.scalar("loss", 1 / (step + 1) + (step % 7) / 100, step);
  await writer.close();
  const bytes = Buffer.concat(chunks);
  appendFileSync(path, bytes);
  return bytes.length;
}

/** Gives a way to measure from now until the chart shows a step. */
async function meter(page: Page): Promise<(lastStep: number, written: number) => Promise<Cost>> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const busySeconds = async (): Promise<number> =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  let fetched = 0;
  page.on("response", (reply) => {
    if (reply.url().includes("/files/")) fetched += Number(reply.headers()["content-length"]);
  });
  return async (lastStep, written) => {
    fetched = 0;
    const start = performance.now();
    const busyBefore = await busySeconds();
    const isShown = (step: number): boolean => document.querySelector(".plot")?.ariaValueMax === `${step}`;
    await page.waitForFunction(isShown, lastStep, { polling: 50, timeout: 300_000 });
    const waitMs = performance.now() - start;
    return { written, fetched, waitMs, busyMs: ((await busySeconds()) - busyBefore) * 1000 };
  };
}

function rowOf(work: string, { written, fetched, busyMs, waitMs }: Cost): string[] {
  return [work, written.toLocaleString("en"), fetched.toLocaleString("en"), `${time(busyMs)} ms`, `${time(waitMs)} ms`];
}

export async function live(): Promise<void> {
  const folder = join(workFolder, "live");
  const path = join(folder, "events.out.tfevents.0");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const size = await appendPoints(path, 0, POINTS);
  const browser = await launchChromium();
  const server = startTfproto(["view", folder]);
  try {
    const [url] = await once(createInterface({ input: server.stdout }), "line");
    const page = await browser.newPage();
    const costUntil = await meter(page);
    await page.goto(url, { waitUntil: "commit" });
    const opening = await costUntil(POINTS - 1, size);
    const updates: Cost[] = [];
    for (let start = POINTS; updates.length < UPDATES; start += POINTS_AN_UPDATE) {
      const end = start + POINTS_AN_UPDATE;
      updates.push(await costUntil(end - 1, await appendPoints(path, start, end)));
    }
    const median = updates.sort((a, b) => a.busyMs - b.busyMs)[UPDATES >> 1];
    printTable(
      "A live log in the inspector",
      ["Work", "Bytes written", "Bytes read", "Page's thread", "Until drawn"],
      [rowOf("Open a million points", opening), rowOf(`Add ${POINTS_AN_UPDATE} points`, median)],
    );
  } finally {
    server.kill();
    await browser.close();
    rmSync(folder, { recursive: true });
  }
}
