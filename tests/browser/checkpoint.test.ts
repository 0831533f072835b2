// The library reads a checkpoint from the files that a browser gives it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { expectedReading, snappyCheckpoint } from "../support/checkpoints.js";
import { launchChromium, serve } from "../support/chromium.js";
import { fixturePath, root } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

// It runs from the page's own script, because code that the test driver starts is exempt from the page's policy.
const PROGRAM = `
  import { openCheckpoint } from "tfproto/checkpoint";
  async function readAll(files) {
    const checkpoint = await openCheckpoint(files);
    const tensors = {};
    for (const { key } of checkpoint.tensors) {
      const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await checkpoint.readBytes(key)));
      const { data } = await checkpoint.read(key);
      tensors[key] = { first: data[0], sha256: Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") };
    }
    return { prefix: checkpoint.prefix, tensors };
  }
  globalThis.outcome = new Promise((resolve) => {
    document.querySelector("input").onchange = ({ target }) => resolve(readAll(target.files).catch(String));
  });`;

const shared = {};

beforeAll(async () => {
  const options = { stdin: { contents: PROGRAM, resolveDir: root }, bundle: true, format: "esm", write: false };
  const script = buildSync(options).outputFiles[0].text;
  shared.server = await serve(({ url }, response) => {
    if (url === "/page.js") return response.setHeader("Content-Type", "text/javascript").end(script);
    response
      .setHeader("Content-Security-Policy", "default-src 'self'")
      .setHeader("Content-Type", "text/html")
      .end('<input type="file" webkitdirectory><script type="module" src="/page.js"></script>');
  });
  shared.browser = await launchChromium();
});
afterAll(async () => {
  await shared.browser?.close();
  shared.server?.close();
});

async function readFolder(folder) {
  const page = await shared.browser.newPage();
  await page.goto(shared.server.url);
  await page.setInputFiles("input", folder);
  return page.evaluate(() => globalThis.outcome);
}

test.each([
  ["training", "training/ckpt-10"],
  ["sharded", "sharded/model"],
  ["saved_model", "saved_model/variables/variables"],
])("the folder %s gives TensorFlow's tensors", async (folder, prefix) => {
  const numeric = Object.entries(expectedReading(prefix).tensors).filter(([, { dtype }]) => dtype !== "DT_STRING");
  const tensors = Object.fromEntries(numeric.map(([key, { sha256 }]) => [key, { sha256 }]));
  expect(await readFolder(fixturePath(`checkpoints/${folder}`))).toMatchObject({ prefix, tensors });
});

test("a Snappy index is read under a policy that forbids WebAssembly", async () => {
  const folder = tempDir();
  for (const { name, source } of snappyCheckpoint()) writeFileSync(join(folder, name), source);
  expect(await readFolder(folder)).toMatchObject({ tensors: { a: { first: 7 }, c: { first: 9 } } });
});
