// Reading every tensor of a checkpoint with its checksum verified, and the memory that the command takes for it.
import assert from "node:assert/strict";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openCheckpoint } from "tfproto/checkpoint";
import { openDirectory } from "tfproto/node";
import { bin } from "../../tests/support/cli.js";
import { run, tensorflowEnv } from "../../tests/support/tools.js";
import { workFolder } from "../inputs.js";
import { peakMegabytes } from "../measure.js";
import { type Job, nodeJob, pythonJob, race } from "../race.js";
import { atLeast, printTable, time, underMegabytes } from "../report.js";
import type { Settings } from "../settings.js";

/** Less than 1 shrinks the tensors, to try the suite quickly. */
const SCALE = Number(process.env.TFPROTO_BENCH_SCALE ?? 1);

/** Node itself, and the buffers that its collector has yet to free. */
const BASE_MEGABYTES = 150;

const folder = join(workFolder, "checkpoint");
const prefix = join(folder, "model");

export function job(bytes: string): Job {
  return async () => {
    const checkpoint = await openCheckpoint(await openDirectory(folder));
    let read = 0;
    for (const { key } of checkpoint.tensors) read += ((await checkpoint.read(key)).data as Float32Array).byteLength;
    assert.equal(read, Number(bytes));
  };
}

function writeCheckpoint(python: string, tensors: number, megabytesEach: number): void {
  const script = fileURLToPath(new URL("../make_checkpoint.py", import.meta.url));
  run(python, [script, prefix, `${tensors}`, `${megabytesEach}`], { env: tensorflowEnv });
}

async function measureSpeed(python: string): Promise<void> {
  const [tensors, megabytesEach] = [50, 4 * SCALE];
  writeCheckpoint(python, tensors, megabytesEach);
  const bytes = `${Math.round(tensors * megabytesEach * 1e6)}`;
  const ms = await race({ ours: nodeJob("checkpoint", bytes), theirs: pythonJob(python, "checkpoint", prefix, bytes) });
  printTable(
    `Reading a checkpoint of ${tensors * megabytesEach} MB, in ${tensors} tensors (ms)`,
    ["`openCheckpoint`", "`tf.train.load_checkpoint`", "Speed"],
    [[time(ms.ours), time(ms.theirs), atLeast("Reading a checkpoint", ms.theirs / ms.ours, 0.5)]],
  );
}

function measureMemory(python: string): void {
  const [tensors, megabytesEach] = [20, 100 * SCALE];
  writeCheckpoint(python, tensors, megabytesEach);
  // The last tensor may not have been freed when the next is read, and a comparison holds two at a time.
  const works: [label: string, flags: string[], tensorsHeld: number][] = [
    ["listing", [], 0],
    ["`--stats`", ["--stats"], 2],
    ["`-o`", ["-o", "-"], 2],
    ["`--diff`", ["--diff", prefix], 4],
  ];
  printTable(
    `\`tfproto weights\` on ${tensors * megabytesEach} MB, in tensors of ${megabytesEach} MB`,
    ["Work", "Peak memory"],
    works.map(([label, flags, tensorsHeld]) => {
      const peak = peakMegabytes([bin, "weights", prefix, ...flags]);
      return [label, underMegabytes(`weights, ${label}`, peak, BASE_MEGABYTES + tensorsHeld * megabytesEach)];
    }),
  );
}

export async function checkpoint({ python }: Settings): Promise<void> {
  if (!python) return console.log("\nThe checkpoint suite was left out, because TensorFlow writes its inputs.");
  mkdirSync(folder, { recursive: true });
  try {
    await measureSpeed(python);
    measureMemory(python);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
