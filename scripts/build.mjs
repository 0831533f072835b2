// Compiles src/, and bundles it into dist/: Node spends about a millisecond on each module that it loads.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { globSync } from "tinyglobby";
import { bundleCommand } from "./bundle-command.mjs";
import { bundleLibrary } from "./bundle-library.mjs";
import { copyDeclarations } from "./copy-declarations.mjs";

const modules = ".cache/modules";

/** Every test script builds first, so a build whose inputs have not changed since the last one is skipped. */
const STAMP_PATH = ".cache/built-from";
const hash = createHash("sha256");
for (const path of globSync(["src/**", "scripts/*", "package*.json", "tsconfig*.json"]).sort())
  hash.update(`${path}\0`).update(readFileSync(path));
const stamp = hash.digest("hex");
if (existsSync("dist/index.js") && existsSync(STAMP_PATH) && readFileSync(STAMP_PATH, "utf8") === stamp) process.exit();
rmSync(STAMP_PATH, { force: true });

// tsc leaves the output of a source file that has been removed.
for (const path of globSync("**/*.{js,d.ts}", { cwd: modules }))
  if (!existsSync(`src/${path.replace(/\.(js|d\.ts)$/, ".ts")}`)) rmSync(`${modules}/${path}`);

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const { status } = spawnSync(process.execPath, [tsc, "--project", "tsconfig.build.json"], { stdio: "inherit" });
if (status !== 0) process.exit(1);

// The page has a build of its own, which takes longer and which most checks do not need.
for (const path of globSync("dist/*", { onlyFiles: false, ignore: "dist/inspector", expandDirectories: false }))
  rmSync(path, { recursive: true });
await bundleLibrary(modules);
await bundleCommand(modules);
copyDeclarations(modules);
writeFileSync(STAMP_PATH, stamp);
