import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

/** Bundles the command and its dependencies into dist/bin/, with their licences. */
export function bundleCommand(modules) {
  rmSync("dist/bin", { recursive: true, force: true });
  const { metafile } = buildSync({
    entryPoints: { tfproto: `${modules}/cli/main.js` },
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
}
