// Installs the outside programs that the slow suites and the benchmarks use. Each is installed once, and kept.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const toolsFolder = process.env.TFPROTO_TOOLS ?? join(homedir(), ".cache/tfproto");

/** Runs a program to its end, and returns its stdout. A failure throws, with all that it printed. */
export function run(command, args, options = {}) {
  const { status, error, stdout, stderr } = spawnSync(command, args, { encoding: "utf8", maxBuffer: 1e9, ...options });
  if (status !== 0)
    throw new Error(`${command} ${args.join(" ")} failed: ${error?.message ?? ""}\n${stdout}\n${stderr}`);
  return stdout;
}

export const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

export function debianPackages(...names) {
  const isInstalled = (name) => `${spawnSync("dpkg", ["-s", name]).stdout}`.includes("Status: install ok installed");
  const missing = names.filter((name) => !isInstalled(name));
  if (missing.length === 0) return;
  if (process.getuid?.() !== 0)
    throw new Error(`this needs Debian packages; run: sudo apt-get install ${missing.join(" ")}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update"], { env });
  run("apt-get", ["install", "-y", "--no-install-recommends", ...missing], { env });
}

const folderFor = (specs) => join(toolsFolder, specs.join("_").replace(/[^\w.-]/g, "-"));

/** The folder of an environment with these conda-forge packages. */
export function condaEnvironment(...specs) {
  const folder = folderFor(specs);
  const marker = join(folder, ".complete");
  if (existsSync(marker)) return folder;
  if (!onPath("micromamba"))
    throw new Error(`this needs micromamba on PATH, to install ${specs.join(" ")} from conda-forge`);
  rmSync(folder, { recursive: true, force: true });
  run("micromamba", ["create", "-y", "-p", folder, "-c", "conda-forge", ...specs]);
  writeFileSync(marker, "");
  return folder;
}

const TENSORFLOW = ["tensorflow-cpu=2.19.1", "python=3.12"];
export const tensorflowPython = () => join(condaEnvironment(...TENSORFLOW), "bin/python");
export const tensorflowEnv = {
  ...process.env,
  NO_GCE_CHECK: "true",
  TF_CPP_MIN_LOG_LEVEL: "3",
  PYTHONDONTWRITEBYTECODE: "1",
};

export function chromiumPath() {
  if (!process.env.CHROMIUM && !onPath("chromium")) debianPackages("chromium", "fonts-dejavu-core");
  return process.env.CHROMIUM ?? onPath("chromium");
}

export function firefoxPath() {
  if (!process.env.FIREFOX && !onPath("firefox-esr")) debianPackages("firefox-esr", "fonts-dejavu-core");
  return process.env.FIREFOX ?? onPath("firefox-esr");
}
