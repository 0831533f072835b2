// `tfproto stats` on a large data set: its memory, and how its time grows.
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bin } from "../../tests/support/cli.js";
import { INPUTS, workFolder } from "../inputs.js";
import { peakMegabytes } from "../measure.js";
import { atMost, printTable, underMegabytes } from "../report.js";
import type { Settings } from "../settings.js";

/** A scale below 1 shrinks the data, to try the suite quickly. */
const LARGE_BYTES = 2e9 * Number(process.env.TFPROTO_BENCH_SCALE ?? 1);

function measure(block: Uint8Array, copies: number): { seconds: number; peak: number } {
  const path = join(workFolder, "stats.tfrecord");
  try {
    writeFileSync(path, "");
    for (let copy = 0; copy < copies; copy++) appendFileSync(path, block);
    const start = performance.now();
    const peak = peakMegabytes([bin, "stats", path]);
    return { seconds: (performance.now() - start) / 1000, peak };
  } finally {
    rmSync(path);
  }
}

export function stats({ folder }: Settings): void {
  mkdirSync(workFolder, { recursive: true });
  const rows = (["tabular", "embedding"] as const).map((name) => {
    const block = readFileSync(join(folder, INPUTS[name].file));
    const copies = Math.ceil(LARGE_BYTES / 10 / block.length);
    const [small, large] = [measure(block, copies), measure(block, 10 * copies)];
    return [
      name,
      `${small.seconds.toFixed(1)} s`,
      `${large.seconds.toFixed(1)} s`,
      atMost(`stats, ${name}`, large.seconds / small.seconds, 12),
      underMegabytes(`stats, ${name}`, large.peak, 300),
    ];
  });
  const header = ["Input", "A tenth", "All", "Growth", "Peak memory"];
  printTable(`\`tfproto stats\` on ${LARGE_BYTES / 1e6} MB`, header, rows);
}
