// Compiles src/ into dist/.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";

// tsc trusts its record of the last build even when the output is gone.
if (!existsSync("dist")) rmSync(".cache/tsbuildinfo", { force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const { status } = spawnSync(process.execPath, [tsc, "--incremental", "--tsBuildInfoFile", ".cache/tsbuildinfo"], {
  stdio: "inherit",
});
if (status !== 0) process.exit(1);
chmodSync("dist/cli/main.js", 0o755);
