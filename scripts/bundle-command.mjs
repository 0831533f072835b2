import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "rolldown";

/** Code that is loaded together, each with what it imports. An earlier group takes a module that two would hold. */
const GROUPS = [
  { name: "program", test: /cli[\\/]program\.js$/ },
  { name: "files", test: /[\\/]((io|text)[\\/][\w\\/-]+|cli[\\/](inputs|output)|fit[\\/]fit|message[\\/]maps)\.js$/ },
  { name: "schemas", test: /cli[\\/]schemas\.js$/ },
];

function writeLicenses(paths) {
  const bundled = new Set(paths.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = Array.from(bundled, (folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const texts = readdirSync(folder)
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => readFileSync(`${folder}/${file}`, "utf8"));
    return [`${name}: ${license}`, ...texts].join("\n\n");
  });
  // Protobuf-ES states its terms at the top of each file.
  const headers = new Set(
    paths.flatMap((path) => /^\/\/ Copyright.*\n(\/\/.*\n)+/.exec(readFileSync(path, "utf8"))?.[0] ?? []),
  );
  writeFileSync("dist/bin/LICENSES.txt", ["The command includes these packages.", ...notices, ...headers].join("\n\n"));
}

/** Bundles the command and its dependencies into dist/bin/. */
export async function bundleCommand(modules) {
  rmSync("dist/bin", { recursive: true, force: true });
  const { output } = await build({
    cwd: resolve(modules),
    input: { tfproto: "./cli/main.js" },
    platform: "node",
    external: ["minimatch"],
    // It is not minified, so that a stack trace leads to code that can be read.
    output: { dir: resolve("dist/bin"), comments: { jsdoc: false }, codeSplitting: { groups: GROUPS } },
  });
  chmodSync("dist/bin/tfproto.js", 0o755);
  writeLicenses(output.flatMap((chunk) => chunk.moduleIds).filter((id) => id.includes("node_modules")));
}
