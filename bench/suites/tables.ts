// Tables to records and back: the whole command, beside what pandas and TensorFlow do after their imports.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bin } from "../../tests/support/cli.js";
import { condaEnvironment } from "../../tests/support/tools.js";
import { INPUTS, workFolder } from "../inputs.js";
import { peakMegabytes, runNode } from "../measure.js";
import { type Candidate, type Job, nodeJob, pythonJob, race } from "../race.js";
import { atLeast, printTable, time, underMegabytes } from "../report.js";
import type { Settings } from "../settings.js";

/** A scale below 1 shrinks the data, to try the suite quickly. */
const COPIES = Math.ceil(40 * Number(process.env.TFPROTO_BENCH_SCALE ?? 1));
const ROUNDS = 5;
const MAX_RESIDENT_MEGABYTES = 300;

interface Work {
  readonly name: string;
  readonly input: string;
  readonly flags: string[];
  /** Python's job, and how many times as fast as it we aim to be. */
  readonly rival?: { readonly job: string; readonly target: number };
}

const WORK: Work[] = [
  { name: "CSV to records", input: "in.csv", flags: ["--to=tfrecord"], rival: { job: "csv_to_records", target: 2 } },
  { name: "Records to CSV", input: "in.tfrecord", flags: ["--to=csv"], rival: { job: "records_to_csv", target: 0.9 } },
  { name: "JSON rows to records", input: "in.rows", flags: ["--from=rows", "--to=tfrecord"] },
  { name: "Records to JSON rows", input: "in.tfrecord", flags: ["--to=rows"] },
];

export function job(...args: string[]): Job {
  return () => runNode(args);
}

function pandasFolder(): string {
  return join(condaEnvironment("pandas=2.2.3", "python=3.12"), "lib/python3.12/site-packages");
}

async function rowFor(
  { name, input, flags, rival }: Work,
  scratch: string,
  python: string | undefined,
): Promise<string[]> {
  const [from, to] = [join(scratch, input), join(scratch, "out")];
  const command = [bin, "cat", from, ...flags, "-o", to];
  const candidates: Record<string, Candidate> = { ours: nodeJob("tables", ...command) };
  if (python && rival) candidates.theirs = pythonJob(python, rival.job, pandasFolder(), from, to);
  const { ours, theirs } = await race(candidates, ROUNDS);
  const ratio = rival && theirs ? atLeast(name, theirs / ours, rival.target) : "";
  const memory = underMegabytes(`Memory of ${name}`, peakMegabytes(command), MAX_RESIDENT_MEGABYTES);
  return [name, time(ours), time(theirs), ratio, memory];
}

export async function tables({ folder, python, only }: Settings): Promise<void> {
  mkdirSync(workFolder, { recursive: true });
  const scratch = mkdtempSync(join(workFolder, "tables-"));
  try {
    const records = join(scratch, "in.tfrecord");
    writeFileSync(records, Buffer.concat(Array(COPIES).fill(readFileSync(join(folder, INPUTS.tabular.file)))));
    for (const format of ["csv", "rows"])
      runNode([bin, "cat", records, "--to", format, "-o", join(scratch, `in.${format}`)]);
    const rows: string[][] = [];
    for (const work of WORK.filter(({ name }) => only.test(name))) rows.push(await rowFor(work, scratch, python));
    const header = ["Work", "tfproto, ms", "Python, ms", "Speed", "Peak memory"];
    printTable(`Tables, on the tabular input ${COPIES} times`, header, rows);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
