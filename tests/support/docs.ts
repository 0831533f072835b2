// The examples in the manual. A `js` block is a whole program, and a `console` block is commands with their output.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { bin } from "./cli.js";
import { fixturePath, root } from "./helpers.js";
import { tempDir } from "./temp-dir.js";

export const docPages = () => [
  ...readdirSync(root).filter((name) => name.endsWith(".md")),
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export const docExamples = () =>
  docPages().flatMap((page) => {
    const text = readFileSync(join(root, page), "utf8");
    return Array.from(text.matchAll(/^```(js|console)\n(.*?)^```/gms), ({ 1: language, 2: code, index }) => {
      const place = `${page}:${text.slice(0, index).split("\n").length}`;
      return { place, language: code.startsWith("// In a browser\n") ? "browser" : language, code };
    });
  });

export const expectedLines = (code) => Array.from(code.matchAll(/\/\/ => (.*)/g), ([, line]) => line);

/** A folder with the package installed, and the sample files side by side. */
export function sampleFolder() {
  const folder = tempDir();
  for (const part of [
    "messages",
    "tfrecord",
    "tfrecord/shards",
    "tfrecord/damaged",
    "tensors",
    "events",
    "tfdbg",
    "graphs",
    "hlo",
    "images",
  ]) {
    cpSync(fixturePath(part), folder, { recursive: true });
  }
  // Every fixture folder is also there under its own name.
  for (const name of readdirSync(fixturePath("")).filter((name) => !existsSync(join(folder, name))))
    symlinkSync(fixturePath(name), join(folder, name));
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(root, join(folder, "node_modules/tfproto"));
  symlinkSync(bin, join(folder, "node_modules/.bin/tfproto"));
  for (const name of ["@bufbuild", "@connectrpc", "@grpc", "@tensorflow", "ws"])
    symlinkSync(join(root, "node_modules", name), join(folder, "node_modules", name));
  return folder;
}

export function runShell(command, folder) {
  const PATH = `${join(folder, "node_modules/.bin")}${delimiter}${process.env.PATH}`;
  return spawnSync("sh", ["-c", command], {
    cwd: folder,
    env: { ...process.env, PATH, NO_COLOR: "1", FORCE_COLOR: "0" },
    encoding: "utf8",
  });
}

export function runExample({ code }) {
  const folder = sampleFolder();
  writeFileSync(join(folder, "example.mjs"), code);
  return { folder, ...runShell(`"${process.execPath}" example.mjs`, folder) };
}
