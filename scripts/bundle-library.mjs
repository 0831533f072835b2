import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "rolldown";
import { globSync } from "tinyglobby";

/** What `exports` and `imports` in package.json name. */
const ENTRIES = [
  "index.js",
  "*/index.js",
  "io/zlib/{node,portable}.js",
  "gen/{full,mini,decode,schema}/**/*.js",
  "gen/**/*_pb.js",
];

/** With what they import, the code that generated codecs share. Most entries need most of it, so it is one file. */
const RUNTIME = /[\\/](wire[\\/][\w-]+|message[\\/](boxes|containers|groups|maps|mini-class))\.js$/;

/** Joins the modules that the same entries use. Each module is still in one file, so all entries share its state. */
export async function bundleLibrary(modules) {
  rmSync("dist/chunks", { recursive: true, force: true });
  await build({
    cwd: resolve(modules),
    input: Object.fromEntries(globSync(ENTRIES, { cwd: modules }).map((path) => [path.slice(0, -3), `./${path}`])),
    external: /^[^./]/,
    output: {
      dir: resolve("dist"),
      chunkFileNames: "chunks/[name]-[hash].js",
      codeSplitting: { groups: [{ name: "runtime", test: RUNTIME }] },
    },
  });
}
