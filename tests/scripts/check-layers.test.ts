// Runs the layer check on small projects, each with one fault.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

const SOUND_PROJECT = {
  "package.json": JSON.stringify({ dependencies: { "@scope/shipped": "1" }, devDependencies: { tool: "1" } }),
  "src/index.ts": 'export * from "./io/read.js";',
  "src/io/read.ts": 'import "../wire/bytes.js"; import "@scope/shipped/part"; import "node:fs";',
  "src/wire/bytes.ts": "",
  // The command is bundled, so it may use a dev dependency.
  "src/cli/main.ts": 'import "../io/read.js"; import "tool";',
};

function check(changes) {
  const cwd = tempDir();
  for (const [path, text] of Object.entries({ ...SOUND_PROJECT, ...changes })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const { status, stderr } = spawnSync(process.execPath, [join(root, "scripts/check-layers.mjs")], { cwd });
  return { status, faults: `${stderr}`.split("\n").filter(Boolean).sort() };
}

test("a sound project passes", () => {
  expect(check({})).toEqual({ status: 0, faults: [] });
});

test("an import from a lower row or from the same row is refused, and so is a folder with no row", () => {
  const { status, faults } = check({
    "src/wire/up.ts": 'import type { Source } from "../io/read.js";',
    "src/hlo/module.ts": 'const load = () => import("../profile/read.js");',
    "src/profile/read.ts": "",
    "src/utilities/misc.ts": "",
  });
  expect(status).toBe(1);
  expect(faults).toEqual([
    "src/hlo/module.ts: src/hlo may not import from src/profile",
    "src/utilities/misc.ts: src/utilities is not in the table of layers",
    "src/wire/up.ts: src/wire may not import from src/io",
  ]);
});

test("a circle is refused, also within a folder and through an import of types", () => {
  const { status, faults } = check({
    "src/io/a.ts": 'import "./b.js";',
    "src/io/b.ts": 'export * from "./c.js";',
    "src/io/c.ts": 'import type { A } from "./a.js";',
  });
  expect(status).toBe(1);
  expect(faults).toEqual([expect.stringMatching(/^these files import each other: (src\/io\/[abc]\.ts( -> )?){4}$/)]);
});

test("a dev dependency is refused in a file that a public entry reaches through others", () => {
  expect(check({ "src/wire/bytes.ts": 'const load = () => import("tool/part");' })).toEqual({
    status: 1,
    faults: ["src/wire/bytes.ts: a public entry reaches this file, but tool is not a dependency"],
  });
});
