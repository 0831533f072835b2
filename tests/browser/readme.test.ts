import { buildSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium, serve } from "../support/chromium.js";
import { docExamples, expectedLines } from "../support/docs.js";
import { fixture, root } from "../support/helpers.js";

test.each(docExamples().filter(({ language }) => language === "browser"))(
  "$place prints in a browser what its comments say",
  async ({ code }) => {
    const stdin = { contents: `${code}\nglobalThis.isDone = true;`, resolveDir: root };
    const [{ text }] = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles;
    const server = await serve(({ url }, response) => {
      if (url.endsWith(".delimited")) response.end(fixture(`messages${url}`));
      else response.setHeader("content-type", "text/html").end();
    });
    const browser = await launchChromium();
    onTestFinished(() => Promise.all([browser.close(), server.close()]));
    const page = await browser.newPage();
    const printed = [];
    page.on("console", (message) => printed.push(message.text()));
    await page.goto(server.url);
    await page.addScriptTag({ content: text, type: "module" });
    await page.waitForFunction("globalThis.isDone");
    expect(printed).toEqual(expectedLines(code));
  },
);
