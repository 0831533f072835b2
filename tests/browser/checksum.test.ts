import { gunzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, serve } from "../support/chromium.js";
import { fixture, fixtureJson, root } from "../support/helpers.js";

// All of this runs as the page loads: code that the test driver starts is exempt from the page's policy.
const contents = `
  import { readRecords } from "tfproto/tfrecord";
  const uses = { tried: 0, compiled: 0 };
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [code]) {
      uses.tried++;
      const module = new Module(code);
      uses.compiled++;
      return module;
    },
  });
  async function read(url) {
    let count = 0;
    try {
      for await (const _ of readRecords(fetch(url))) count++;
    } catch (error) {
      return error.code;
    }
    return count;
  }
  globalThis.result = { whole: await read("/whole"), damaged: await read("/damaged"), ...uses };`;

const NAME = "tfrecord/large_record.tfrecord.gz";
const shared = {};

beforeAll(async () => {
  const whole = gunzipSync(fixture(NAME));
  const middle = whole.length >> 1;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: root },
    bundle: true,
    format: "esm",
    write: false,
  });
  const files = {
    "/": ["text/html", '<script type="module" src="/page.js"></script>'],
    "/page.js": ["text/javascript", outputFiles[0].text],
    "/whole": ["application/octet-stream", whole],
    "/damaged": ["application/octet-stream", whole.with(middle, whole[middle] ^ 1)],
  };
  shared.server = await serve(({ url }, response) => {
    const { pathname, searchParams } = new URL(url, "http://localhost");
    const [type, body] = files[pathname] ?? ["text/plain", ""];
    response
      .writeHead(200, { "Content-Type": type, "Content-Security-Policy": searchParams.get("policy") ?? "" })
      .end(body);
  });
  shared.browser = await launchChromium();
});
afterAll(async () => {
  await shared.browser?.close();
  shared.server?.close();
});

test.each([
  ["default-src 'self' 'wasm-unsafe-eval'", 1],
  ["default-src 'self'", 0],
])("a large record is checked under the policy %s", async (policy, compiled) => {
  const page = await shared.browser.newPage();
  await page.goto(`${shared.server.url}/?${new URLSearchParams({ policy })}`);
  const whole = fixtureJson(`${NAME}.expected.json`).records.length;
  await expect
    .poll(() => page.evaluate(() => globalThis.result), { timeout: 30_000 })
    .toEqual({ whole, damaged: "bad-checksum", tried: 1, compiled });
});
