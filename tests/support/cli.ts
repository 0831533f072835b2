import { spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { fixturePath, root } from "./helpers.js";

export const bin = join(root, "dist/bin/tfproto.js");

/** Runs the command in the fixtures folder. A string of arguments is split at spaces. */
export function tfproto(args, options = {}) {
  const list = typeof args === "string" ? args.split(" ") : args;
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...list], {
    cwd: fixturePath(""),
    maxBuffer: 1e9,
    ...options,
  });
  const out = stdout.toString();
  const lines = out.split("\n").slice(0, -1);
  return {
    status,
    bytes: new Uint8Array(stdout),
    out,
    lines,
    err: stderr.toString(),
    json: () => lines.map((line) => JSON.parse(line)),
  };
}

export const startTfproto = (args) => spawn(process.execPath, [bin, ...args], { cwd: fixturePath("") });
