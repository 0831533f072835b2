// TFRecord files of Examples, read from disk with their checksums verified.
import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Example } from "tfproto/mini/tensorflow";
import { openFile } from "tfproto/node";
import { type FeatureSpec, fromExample, readColumns, readMessages, type Spec } from "tfproto/tfrecord";
import { bin } from "../../tests/support/cli.js";
import { INPUTS, payloadsIn, workFolder } from "../inputs.js";
import { peakMegabytes } from "../measure.js";
import { peersFolder } from "../peers.js";
import { type Job, nodeJob, pythonJob, race } from "../race.js";
import { atLeast, printTable, time, underMegabytes } from "../report.js";
import type { Settings } from "../settings.js";
import { count } from "./streams.js";

/** Enough copies of an input that starting a tf.data pipeline is a small part of its time. */
const COPIES = 10;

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

export async function records({ folder, python }: Settings): Promise<void> {
  mkdirSync(workFolder, { recursive: true });
  const path = join(workFolder, "examples.tfrecord");
  const rows: string[][] = [];
  for (const [name, target] of [
    ["tabular", 10],
    ["embedding", 8],
  ] as const) {
    const input = join(folder, INPUTS[name].file);
    const payloads = payloadsIn(input);
    writeFileSync(path, Buffer.concat(Array(COPIES).fill(readFileSync(input))));
    const args = [path, `${COPIES * payloads.length}`, JSON.stringify(specOf(payloads[0]))];
    const ours = (work: string): ReturnType<typeof nodeJob> => nodeJob("records", work, ...args);
    const ms = await race(
      {
        messages: ours("messages"),
        tfrecord: ours("tfrecord"),
        columns: ours("columns"),
        ...(python && { tfData: pythonJob(python, "columns", ...args) }),
      },
      5,
    );
    rows.push([
      `\`readMessages\`, ${name}`,
      time(ms.messages),
      "npm `tfrecord`",
      time(ms.tfrecord),
      atLeast(`Parsed Examples, ${name}`, ms.tfrecord / ms.messages, target),
    ]);
    if (python)
      rows.push([
        `\`readColumns\`, ${name}`,
        time(ms.columns),
        "`tf.data`, one thread",
        time(ms.tfData),
        atLeast(`readColumns, ${name}`, ms.tfData / ms.columns, 2),
      ]);
  }
  printTable(`Examples from a file of ${COPIES} copies (ms)`, ["Work", "tfproto", "Beside", "Its time", "Lead"], rows);

  const block = readFileSync(path);
  for (let size = block.length; size < 5e9; size += block.length) appendFileSync(path, block);
  const start = performance.now();
  const peak = peakMegabytes([bin, "verify", path]);
  const seconds = (performance.now() - start) / 1000;
  rmSync(path);
  printTable(
    "Verifying",
    ["Work", "Time", "Peak memory"],
    [["`tfproto verify` on 5 GB", `${seconds.toFixed(1)} s`, underMegabytes("verify", peak, 150)]],
  );
}
