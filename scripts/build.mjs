// Compiles src/ into dist/, and bundles the command into dist/bin/.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buildSync } from "esbuild";

// tsc trusts its record of the last build even when the output is gone.
if (!existsSync("dist")) rmSync(".cache/tsbuildinfo", { force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const { status } = spawnSync(process.execPath, [tsc, "--incremental", "--tsBuildInfoFile", ".cache/tsbuildinfo"], {
  stdio: "inherit",
});
if (status !== 0) process.exit(1);

// Node spends about a millisecond on each module, and a command would load 150 of them unbundled.
rmSync("dist/bin", { recursive: true, force: true });
const { metafile } = buildSync({
  entryPoints: { tfproto: "dist/cli/main.js" },
  outdir: "dist/bin",
  bundle: true,
  splitting: true,
  minifyWhitespace: true,
  format: "esm",
  platform: "node",
  external: ["tinyglobby"],
  metafile: true,
  // For commander, which is CommonJS.
  banner: { js: "const require = (name) => process.getBuiltinModule(name);" },
});
chmodSync("dist/bin/tfproto.js", 0o755);

const bundled = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
);
const notices = Array.from(bundled, (folder) => {
  const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^licen[cs]e/i.test(file))
    .map((file) => readFileSync(`${folder}/${file}`, "utf8"));
  return [`${name}: ${license}`, ...texts].join("\n\n");
});
// Protobuf-ES states its terms at the top of each file.
const headers = new Set(
  Object.keys(metafile.inputs).flatMap(
    (path) => /^\/\/ Copyright.*\n(\/\/.*\n)+/.exec(readFileSync(path, "utf8"))?.[0] ?? [],
  ),
);
writeFileSync("dist/bin/LICENSES.txt", ["The command includes these packages.", ...notices, ...headers].join("\n\n"));
