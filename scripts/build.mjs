// Compiles src/, and bundles it into dist/: Node spends about a millisecond on each module that it loads.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { bundleCommand } from "./bundle-command.mjs";
import { bundleLibrary } from "./bundle-library.mjs";

const modules = ".cache/modules";

// tsc trusts its record of the last build even when the output is gone.
if (!existsSync("dist")) rmSync(modules, { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const flags = `--outDir ${modules} --declarationDir dist --incremental --tsBuildInfoFile ${modules}/tsbuildinfo`;
const { status } = spawnSync(process.execPath, [tsc, ...flags.split(" ")], { stdio: "inherit" });
if (status !== 0) process.exit(1);

await bundleLibrary(modules);
await bundleCommand(modules);
