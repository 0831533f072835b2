import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium } from "../support/chromium.js";
import { projectWithTarball } from "../support/consumer.js";
import { fixture, fixtureJson } from "../support/helpers.js";

const roundTrip = (name, entry) =>
  `import { ${name} as T } from "${entry}"; globalThis.main = (bytes) => T.toBinary(T.fromBinary(bytes)).length;`;

const decodeOnly = (name, entry, property) =>
  `import { ${name} as T } from "${entry}"; globalThis.main = (bytes) => T.fromBinary(bytes).${property};`;

const countTraces = (entry) =>
  `import { readDelimitedStream } from "tfproto"; import { GraphExecutionTrace } from "${entry}";
    globalThis.main = async (bytes) => { let n = 0; for await (const _ of readDelimitedStream(GraphExecutionTrace, bytes)) n++; return n; };`;

const wholeClass = (name, entry, file, budget) => ({
  name: `the whole class ${name}`,
  budget,
  source: `import { ${name} as T } from "${entry}";
    globalThis.main = (bytes) => T.toJson(T.fromJsonString(T.toJsonString(T.fromBinary(bytes))));`,
  input: `${file}.binpb`,
  expected: fixtureJson(`messages/${file}.json`),
});

const BUNDLES = [
  {
    name: "decode OpMetadata",
    budget: 3950,
    source: decodeOnly("OpMetadata", "tfproto/decode/xla", "opType"),
    input: "op_metadata.binpb",
    expected: "MatMul",
  },
  {
    name: "decode FunctionDef",
    budget: 6850,
    source: decodeOnly("FunctionDef", "tfproto/decode/tensorflow", "ret"),
    input: "function_def.binpb",
    expected: fixtureJson("messages/function_def.json").ret,
  },
  {
    name: "readDelimitedStream with decode GraphExecutionTrace",
    budget: 6850,
    source: countTraces("tfproto/decode/tensorflow"),
    input: "traces.delimited",
    expected: 18,
  },
  {
    name: "mini OpMetadata",
    budget: 7200,
    source: roundTrip("OpMetadata", "tfproto/mini/xla"),
    input: "op_metadata.binpb",
    expected: 103,
  },
  {
    name: "mini FunctionDef",
    budget: 12_600,
    source: roundTrip("FunctionDef", "tfproto/mini/tensorflow"),
    input: "function_def.binpb",
    expected: 920,
  },
  {
    name: "readDelimitedStream with mini GraphExecutionTrace",
    budget: 10_600,
    source: countTraces("tfproto/mini/tensorflow"),
    input: "traces.delimited",
    expected: 18,
  },
  wholeClass("OpMetadata", "tfproto/xla", "op_metadata", 13_200),
  wholeClass("GraphExecutionTrace", "tfproto/tensorflow", "graph_execution_trace", 15_000),
  wholeClass("FunctionDef", "tfproto/tensorflow", "function_def", 19_500),
];

const BUNDLERS = {
  esbuild: (entry) =>
    buildSync({ entryPoints: [entry], bundle: true, minify: true, format: "esm", write: false }).outputFiles[0].text,
  async Vite(entry, folder) {
    const { output } = await build({
      root: folder,
      configFile: false,
      logLevel: "silent",
      build: { write: false, modulePreload: false, rolldownOptions: { input: entry } },
    });
    expect(output).toHaveLength(1);
    return output[0].code;
  },
};

const shared = {};
beforeAll(async () => Object.assign(shared, projectWithTarball(), { browser: await launchChromium() }));
afterAll(async () => {
  await shared.browser?.close();
  rmSync(shared.folder, { recursive: true });
});

describe.each(Object.keys(BUNDLERS))("%s", (bundler) => {
  test.each(BUNDLES)("$name runs, within $budget bytes gzipped", async ({ name, budget, source, input, expected }) => {
    const entry = join(shared.folder, "src/entry.js");
    mkdirSync(join(shared.folder, "src"), { recursive: true });
    writeFileSync(entry, source);
    const content = await BUNDLERS[bundler](entry, shared.folder);
    const size = gzipSync(content).length;
    console.log(`${bundler}, ${name}: ${size} bytes`);
    const page = await shared.browser.newPage();
    await page.addScriptTag({ content, type: "module" });
    await page.waitForFunction("globalThis.main !== undefined");
    expect(
      await page.evaluate((bytes) => globalThis.main(new Uint8Array(bytes)), [...fixture(`messages/${input}`)]),
    ).toEqual(expected);
    expect(size).toBeLessThanOrEqual(budget);
  });
});
