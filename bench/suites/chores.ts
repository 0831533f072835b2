// Splitting and shuffling must take bounded memory, and ten times the data must take about ten times as long.
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bin } from "../../tests/support/cli.js";
import { INPUTS, workFolder } from "../inputs.js";
import { peakMegabytes } from "../measure.js";
import { atMost, printTable, underMegabytes } from "../report.js";
import type { Settings } from "../settings.js";

/** A scale below 1 shrinks the data, to try the suite quickly. */
const LARGE_BYTES = 2e9 * Number(process.env.TFPROTO_BENCH_SCALE ?? 1);
const MAX_RESIDENT_MEGABYTES = 300;

/** Each chore's arguments, given its input and a folder for its outputs. */
const CHORES: Record<string, (input: string, out: string) => string[]> = {
  split: (input, out) => ["split", input, "--seed=1", `--into=${out}/train=80`, `--into=${out}/val=20`],
  "cat --shuffle": (input, out) => ["cat", input, "--shuffle", "--seed=1", "-o", `${out}/shuffled@4`],
};

function writeCopies(path: string, bytes: Uint8Array, copies: number): string {
  for (let copy = 0; copy < copies; copy++) appendFileSync(path, bytes);
  return path;
}

function measure(chore: string, input: string, scratch: string): { seconds: number; megabytes: number } {
  const out = mkdtempSync(join(scratch, "out-"));
  const start = performance.now();
  const megabytes = peakMegabytes([bin, ...CHORES[chore](input, out)]);
  const seconds = (performance.now() - start) / 1000;
  rmSync(out, { recursive: true });
  return { seconds, megabytes };
}

function rowsFor(name: string, records: Uint8Array, scratch: string): string[][] {
  const copies = Math.ceil(LARGE_BYTES / 10 / records.length);
  const inputs = [copies, 10 * copies].map((count) => writeCopies(join(scratch, `input-${count}`), records, count));
  return Object.keys(CHORES).map((chore) => {
    const [small, large] = inputs.map((input) => measure(chore, input, scratch));
    const what = `${chore} of ${name} records`;
    return [
      `\`${chore}\``,
      `${name}, ${((10 * copies * records.length) / 1e6).toFixed(0)} MB`,
      `${small.seconds.toFixed(1)} s`,
      `${large.seconds.toFixed(1)} s`,
      atMost(`Growth of ${what}`, large.seconds / small.seconds, 12),
      underMegabytes(`Memory of ${what}`, large.megabytes, MAX_RESIDENT_MEGABYTES),
    ];
  });
}

/** It needs free disk for three times the data, one of them in the temporary folder, and deletes all that it makes. */
export function chores({ folder, only }: Settings): void {
  const rows: string[][] = [];
  mkdirSync(workFolder, { recursive: true });
  for (const name of (["tabular", "embedding"] as const).filter((name) => only.test(name))) {
    const scratch = mkdtempSync(join(workFolder, "chores-"));
    try {
      rows.push(...rowsFor(name, readFileSync(join(folder, INPUTS[name].file)), scratch));
    } finally {
      rmSync(scratch, { recursive: true });
    }
  }
  printTable("Data set chores", ["Chore", "Input", "A tenth", "All", "Growth", "Peak memory"], rows);
}
