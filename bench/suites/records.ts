// TFRecord files, read from disk with their checksums verified.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { appendFileSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Example } from "tfproto/mini/tensorflow";
import { openFile } from "tfproto/node";
import { type FeatureSpec, fromExample, readColumns, readMessages, readRecords, type Spec } from "tfproto/tfrecord";
import { bin } from "../../tests/support/cli.js";
import { recordFile } from "../../tests/support/records.js";
import { INPUTS, payloadsIn, workFolder } from "../inputs.js";
import { peakMegabytes } from "../measure.js";
import { peersFolder } from "../peers.js";
import { type Job, nodeJob, pythonJob, race, raceWithCpu } from "../race.js";
import { atLeast, printTable, time, underMegabytes } from "../report.js";
import type { Settings } from "../settings.js";
import { count } from "./streams.js";

/** A file that is one block of records, many times over. */
interface Shard {
  readonly block: Uint8Array;
  readonly copies: number;
  readonly isGzipped?: boolean;
}

const ROUNDS = 5;

function specOf(payload: Uint8Array): Spec {
  const features = Object.entries<unknown[]>(fromExample(Example.fromBinary(payload))).map(
    ([name, values]): [string, FeatureSpec] => {
      const kind = typeof values[0] === "bigint" ? "int64" : typeof values[0] === "number" ? "float" : "bytes";
      return [name, { kind, length: values.length }];
    },
  );
  return Object.fromEntries(features);
}

export function job(work: string, path: string, expectedRows: string, spec: string): Job {
  const jobs: Record<string, () => Promise<number>> = {
    payloads: () => count(readRecords(openFile(path))),
    messages: () => count(readMessages(Example, openFile(path))),
    async columns() {
      let rows = 0;
      for await (const batch of readColumns(openFile(path), JSON.parse(spec))) rows += batch.rows;
      return rows;
    },
    async tfrecord() {
      const reader = await createRequire(join(peersFolder, "package.json"))("tfrecord").createReader(path);
      let rows = 0;
      while (await reader.readExample()) rows++;
      return rows;
    },
  };
  return async () => assert.equal(await jobs[work](), Number(expectedRows));
}

/** Records of 60 to 160 KB that do not compress, as encoded images are. */
function imageBlock(): Promise<Uint8Array> {
  return recordFile(Array.from({ length: 101 }, (_, i) => randomBytes(60_000 + 1000 * ((i * 37) % 101))));
}

function exampleBlock({ folder }: Settings, name: "tabular" | "embedding"): Uint8Array {
  return readFileSync(join(folder, INPUTS[name].file));
}

/** Gives `use` the shard on disk, with its count of records and the first of them, and then removes it. */
async function withShard<Result>(
  { block, copies, isGzipped }: Shard,
  use: (path: string, rows: string, first: Uint8Array) => Result | Promise<Result>,
): Promise<Result> {
  mkdirSync(workFolder, { recursive: true });
  const path = join(workFolder, `shard.tfrecord${isGzipped ? ".gz" : ""}`);
  try {
    writeFileSync(path, block);
    const payloads = payloadsIn(path);
    for (let copy = 1; copy < copies; copy++) appendFileSync(path, block);
    if (isGzipped) writeFileSync(path, gzipSync(readFileSync(path)));
    return await use(path, `${copies * payloads.length}`, payloads[0]);
  } finally {
    rmSync(path, { force: true });
  }
}

async function besideTfData(settings: Settings, python: string): Promise<void> {
  const tabular = { block: exampleBlock(settings, "tabular"), copies: 50 };
  const works: [reader: string, input: string, shard: Shard, target: number][] = [
    ["readRecords", "records of 60 to 160 KB", { block: await imageBlock(), copies: 40 }, 1],
    ["readColumns", "embedding", { block: exampleBlock(settings, "embedding"), copies: 100 }, 1],
    ["readColumns", "tabular", tabular, 1.3],
    ["readColumns", "tabular in gzip", { ...tabular, isGzipped: true }, 1.3],
  ];
  const table: string[][] = [];
  for (const [reader, input, shard, target] of works.filter(([, input]) => settings.only.test(input))) {
    await withShard(shard, async (path, rows, first) => {
      const args =
        reader === "readRecords" ? ["payloads", path, rows] : ["columns", path, rows, JSON.stringify(specOf(first))];
      const candidates = { ours: nodeJob("records", ...args), tfData: pythonJob(python, ...args) };
      const { wall, cpu } = await raceWithCpu(candidates, ROUNDS);
      const lead = atLeast(`${reader}, ${input}`, wall.tfData / wall.ours, target);
      const size = `${(statSync(path).size / 1e6).toFixed(0)} MB`;
      table.push([
        `\`${reader}\`, ${input}`,
        size,
        time(wall.ours),
        time(wall.tfData),
        lead,
        time(cpu.ours),
        time(cpu.tfData),
      ]);
    });
  }
  const header = ["Work", "File", "tfproto", "`tf.data`", "Lead", "tfproto's CPU", "`tf.data`'s CPU"];
  printTable("Beside `tf.data` (ms)", header, table);
}

async function besideNpm(settings: Settings): Promise<void> {
  const table: string[][] = [];
  for (const [name, target] of [
    ["tabular", 10],
    ["embedding", 8],
  ] as const) {
    if (!settings.only.test(name)) continue;
    const ms = await withShard({ block: exampleBlock(settings, name), copies: 10 }, (path, rows) =>
      race(
        { ours: nodeJob("records", "messages", path, rows), peer: nodeJob("records", "tfrecord", path, rows) },
        ROUNDS,
      ),
    );
    const lead = atLeast(`Parsed Examples, ${name}`, ms.peer / ms.ours, target);
    table.push([`\`readMessages\`, ${name}`, time(ms.ours), time(ms.peer), lead]);
  }
  printTable("Examples from a file of 10 copies (ms)", ["Work", "tfproto", "npm `tfrecord`", "Lead"], table);
}

async function verifying(settings: Settings): Promise<void> {
  const block = exampleBlock(settings, "embedding");
  const row = await withShard({ block, copies: Math.ceil(5e9 / block.length) }, (path) => {
    const start = performance.now();
    const peak = peakMegabytes([bin, "verify", path]);
    const seconds = (performance.now() - start) / 1000;
    return ["`tfproto verify` on 5 GB", `${seconds.toFixed(1)} s`, underMegabytes("verify", peak, 150)];
  });
  printTable("Verifying", ["Work", "Time", "Peak memory"], [row]);
}

export async function records(settings: Settings): Promise<void> {
  if (settings.python) await besideTfData(settings, settings.python);
  await besideNpm(settings);
  if (settings.only.test("verify")) await verifying(settings);
}
