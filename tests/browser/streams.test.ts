import { once } from "node:events";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, serve } from "../support/chromium.js";
import { launchFirefox } from "../support/firefox.js";
import { concat, fixture, fixtureJson, pause, root } from "../support/helpers.js";

const opNames = fixtureJson("tfdbg/full_health.expected.json").traces.map(({ opName }) => opName);
const shared = {};

beforeAll(async () => {
  const script = buildSync({
    entryPoints: [join(root, "tests/browser/page.js")],
    bundle: true,
    format: "esm",
    write: false,
  }).outputFiles[0].text;
  shared.server = await serve(async ({ url }, response) => {
    const { pathname, searchParams } = new URL(url, "http://localhost");
    response.setHeader("Content-Security-Policy", "default-src 'self'");
    if (pathname === "/")
      return response.setHeader("Content-Type", "text/html").end('<script type="module" src="/page.js"></script>');
    if (pathname === "/page.js") return response.setHeader("Content-Type", "text/javascript").end(script);
    if (!/^\/(messages|tfrecord)\//.test(pathname)) return response.writeHead(404).end("not found");
    response.setHeader("Content-Type", "application/octet-stream");
    shared.response = response;
    shared.closed = once(response, "close");
    const bytes = fixture(pathname);
    for (let at = 0; at < bytes.length; at += 61) {
      response.write(bytes.subarray(at, at + 61));
      await pause(1);
    }
    if (!searchParams.has("stall")) response.end();
  });
});
afterAll(() => shared.server?.close());

async function check(name, url = "/messages/traces.delimited") {
  // The page stays open, so that only the library can close a connection.
  const page = await shared.browser.newPage();
  await page.goto(shared.server.url);
  return page.evaluate(([name, url]) => globalThis.checks[name](url), [name, url]);
}

describe.each([
  ["Chromium", launchChromium],
  ["Firefox", launchFirefox],
])("in %s", (browser, launch) => {
  beforeAll(async () => {
    shared.browser = await launch();
    return () => shared.browser.close();
  });

  test("the page forbids eval, and has no Node polyfill", async () => {
    expect(await check("environment")).toEqual({ canEval: false, process: "undefined", Buffer: "undefined" });
  });

  test.each(["fetch", "blob", "worker", "withoutAsyncIterator"])("a trickled stream is read: %s", async (name) => {
    expect(await check(name)).toEqual(opNames);
  });

  test("an error status is never data", async () => {
    expect(await check("fetch", "/missing")).toBe("Error");
  });

  test.each([
    ["abort", 23],
    ["stopEarly", opNames[0]],
  ])("%s releases the connection", async (name, result) => {
    // 23 is the code of a TimeoutError.
    expect(await check(name, "/messages/traces.delimited?stall")).toBe(result);
    // Firefox, with or without this library, drops the connection of a cancelled body only when more bytes come.
    const nudge = setInterval(() => browser === "Firefox" && shared.response.write("more"), 100);
    onTestFinished(() => clearInterval(nudge));
    expect(await Promise.race([shared.closed.then(() => "closed"), pause(10_000)])).toBe("closed");
  });

  test("a stream is written back to a WritableStream", async () => {
    expect(await check("writeBack")).toEqual([...fixture("messages/traces.delimited")]);
  });

  test.each([
    ["two_members.tfrecord.gz", undefined],
    ["examples.tfrecord.zz", undefined],
    ["damaged/no_gzip_trailer.tfrecord.gz", "truncated"],
  ])("%s gives all its records", async (name, error) => {
    expect(await check("records", `/tfrecord/${name}`)).toEqual([
      fixtureJson(`tfrecord/${name}.expected.json`).records.length,
      error,
    ]);
  });

  test("a gzip shard is written", async () => {
    expect(concat(gunzipSync(Uint8Array.from(await check("compress", "/tfrecord/examples.tfrecord"))))).toEqual(
      fixture("tfrecord/examples.tfrecord"),
    );
  });
});
