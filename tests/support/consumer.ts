import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./helpers.js";
import { run } from "./tools.js";

/** An empty project outside the checkout. */
export function newProject() {
  const folder = mkdtempSync(join(tmpdir(), "tfproto-consumer-"));
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  return folder;
}

/** A project that has installed the packed package. */
export function projectWithTarball() {
  const folder = newProject();
  const name = run("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", folder], { cwd: root })
    .trim()
    .split("\n")
    .pop();
  run("npm", ["install", "--prefer-offline", `./${name}`], { cwd: folder });
  return { folder, tarball: join(folder, name) };
}
