// The built inspector in Chromium. A test file calls `useInspector()` once, and each test opens a page of its own.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./chromium.js";
import { root } from "./helpers.js";
import { tempDir } from "./temp-dir.js";

const config = { root: join(root, "inspector"), logLevel: "error" };
const BUILDS = join(root, ".cache/inspector");

/** Changes whenever the page or the built library does. */
function sourceStamp() {
  const hash = createHash("sha256");
  for (const folder of ["inspector", "dist"]) {
    for (const name of readdirSync(join(root, folder), { recursive: true })) {
      const stats = statSync(join(root, folder, name));
      if (stats.isFile()) hash.update(`${name} ${stats.mtimeMs}\n`);
    }
  }
  return hash.digest("hex").slice(0, 16);
}

/** The folder of the built page. Test files share a build, and may ask for it at the same time. */
async function builtPage() {
  const stamp = sourceStamp();
  const folder = join(BUILDS, stamp);
  if (existsSync(folder)) return folder;
  const outDir = `${folder}-${process.pid}`;
  await build({ ...config, build: { outDir } });
  if (existsSync(folder)) rmSync(outDir, { recursive: true });
  else renameSync(outDir, folder);
  for (const name of readdirSync(BUILDS))
    if (!name.startsWith(stamp)) rmSync(join(BUILDS, name), { recursive: true, force: true });
  return folder;
}

/** Serves the built page on the loopback address, and gives `{ url, close }`. */
export async function serveInspector() {
  const outDir = await builtPage();
  const server = await preview({ ...config, build: { outDir }, preview: { host: "127.0.0.1", port: 0 } });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** A folder of these files, given as `{ "a/b.txt": bytes }`, that is removed when the test ends. */
export function folderWith(files) {
  const folder = join(tempDir(), "data");
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

export const fileWith = (name, bytes) => join(folderWith({ [name]: bytes }), name);

function actionsOn(page) {
  const click = (name) => page.getByRole("button", { name, exact: true }).first().click();
  const settled = () => page.locator("progress, [aria-busy=true]").first().waitFor({ state: "detached" });
  return {
    click,
    /** Waits until no progress bar is left. */
    settled,
    /** Opens a file, a list of files, or a folder. */
    open: (path) =>
      page.setInputFiles([path].flat().some((one) => statSync(one).isDirectory()) ? "#folder" : "#files", path),
    /** Waits for a text or a pattern to be in sight. */
    shows: (text) => page.locator("main, dialog").getByText(text).filter({ visible: true }).first().waitFor(),
    /** The text of each cell of each table row in sight. */
    rows: (within = "main") =>
      page
        .locator(`${within} tbody tr:visible`)
        .evaluateAll((rows) => rows.map((row) => Array.from(row.cells, (cell) => cell.textContent))),
    /** Presses a button, and gives the `{ name, bytes }` of the file that it saves. */
    async download(name) {
      const [saved] = await Promise.all([page.waitForEvent("download"), click(name)]);
      return { name: saved.suggestedFilename(), bytes: readFileSync(await saved.path()) };
    },
    /** Saves .cache/screenshots/NAME-{light,dark}.png, wide and narrow, and checks that the page fits both. */
    async screenshots(name) {
      await settled();
      for (const [colorScheme, width] of [
        ["dark", 380],
        ["light", 1200],
      ]) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 800 });
        await expect.poll(() => page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
        await page.screenshot({ path: join(root, `.cache/screenshots/${name}-${colorScheme}.png`) });
      }
    },
  };
}

/** Gives `openPage(options?)`. Its page fails the test if it throws, or asks for anything but its own files. */
export function useInspector() {
  const shared = {};
  beforeAll(async () => {
    [shared.server, shared.browser] = await Promise.all([serveInspector(), launchChromium()]);
  });
  afterAll(async () => {
    await shared.browser?.close();
    await shared.server?.close();
  });
  return async function openPage({ url = shared.server.url, ...options } = {}) {
    const page = await shared.browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      const isOwn = new URL(request.url()).origin === new URL(url).origin;
      if (!isOwn || request.method() !== "GET") faults.push(request.url());
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return { page, ...actionsOn(page) };
  };
}
