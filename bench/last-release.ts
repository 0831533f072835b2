// The last release races beside today's code, because a peer's noise can hide a loss of our own.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { MiniClass } from "tfproto";
import { run } from "../tests/support/tools.js";
import { workFolder } from "./inputs.js";

export const LAST_RELEASE = "0.2.0";
const COMMIT = "48535ef0d2503b1c04eb878b149c1bc90fbe6df2";

const folder = join(workFolder, `release-${LAST_RELEASE}`);

/** Builds the release's mini classes from git's history. As in a package, the runtime is a module of its own. */
export async function buildLastRelease(): Promise<void> {
  const marker = join(folder, "complete");
  if (existsSync(marker)) return;
  mkdirSync(folder, { recursive: true });
  const archive = join(folder, "source.tar");
  const root = fileURLToPath(new URL("..", import.meta.url));
  run("git", ["archive", "--output", archive, COMMIT, "src", "package.json", "tsconfig.json"], { cwd: root });
  run("tar", ["-xf", archive], { cwd: folder });
  const { build } = await import("rolldown");
  await build({
    cwd: folder,
    input: ["src/gen/mini/tensorflow.ts", "src/gen/mini/xla.ts"],
    external: /^@bufbuild\//,
    output: {
      dir: join(folder, "mini"),
      codeSplitting: { groups: [{ name: "runtime", test: /[\\/]src[\\/](wire|message)[\\/]/ }] },
    },
  });
  writeFileSync(marker, "");
}

export async function releasedClass(typeName: string): Promise<MiniClass> {
  const [protoPackage, name] = typeName.split(".");
  return (await import(pathToFileURL(join(folder, "mini", `${protoPackage}.js`)).href))[name];
}
