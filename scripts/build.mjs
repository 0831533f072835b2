// Compiles src/, and bundles it into dist/: Node spends about a millisecond on each module that it loads.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { globSync } from "tinyglobby";
import { bundleCommand } from "./bundle-command.mjs";
import { bundleLibrary } from "./bundle-library.mjs";
import { copyDeclarations } from "./copy-declarations.mjs";

const modules = ".cache/modules";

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
