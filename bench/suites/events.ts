// Loading and exporting scalars in TF2's tensor form.
import assert from "node:assert/strict";
import { createWriteStream, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { loadScalars } from "tfproto/events";
import { Event } from "tfproto/mini/tensorflow";
import { openDirectory } from "tfproto/node";
import { RecordWriter } from "tfproto/tfrecord";
import { bin } from "../../tests/support/cli.js";
import { INPUTS, payloadsIn, workFolder } from "../inputs.js";
import { peakMegabytes } from "../measure.js";
import { type Job, nodeJob, pythonJob, race } from "../race.js";
import { atLeast, printTable, time, underMegabytes } from "../report.js";
import type { Settings } from "../settings.js";

export function job(logDir: string, points: string): Job {
  return async () => {
    const curves = await loadScalars(await openDirectory(logDir));
    assert.equal(
      curves.reduce((sum, { values }) => sum + values.length, 0),
      Number(points),
    );
  };
}

/** Repeats the input's events with rising steps. */
async function writeLog(input: string, logDir: string, points: number): Promise<void> {
  const [header, ...payloads] = payloadsIn(input);
  const events = payloads.map((payload) => Event.fromBinary(payload));
  const writer = new RecordWriter(createWriteStream(join(logDir, "events.out.tfevents.0")));
  await writer.write(header);
  for (let i = 0; i < points; i++)
    await writer.write(Event.toBinary(Object.assign(events[i % events.length], { step: BigInt(i) })));
  await writer.close();
}

export async function events({ folder, python }: Settings): Promise<void> {
  const logDir = join(workFolder, "logs");
  const input = join(folder, INPUTS.events.file);
  mkdirSync(logDir, { recursive: true });
  await writeLog(input, logDir, 1e6);
  // The warm-up and one sample: the Python loader takes about a minute for each.
  const ms = await race(
    {
      ours: nodeJob("events", logDir, `${1e6}`),
      ...(python && { theirs: pythonJob(python, "scalars", logDir, `${1e6}`) }),
    },
    1,
  );
  const lead = python
    ? `${atLeast("loadScalars", ms.theirs / ms.ours, 10)} as fast as \`EventAccumulator\` (${time(ms.theirs)} ms)`
    : "";
  await writeLog(input, logDir, 1e7);
  const start = performance.now();
  const peak = peakMegabytes([bin, "scalars", logDir, "--raw", "--csv"]);
  const exportMs = performance.now() - start;
  rmSync(logDir, { recursive: true });
  printTable(
    "Scalars",
    ["Work", "Time", "Result"],
    [
      ["`loadScalars`, a million points", `${time(ms.ours)} ms`, lead],
      [
        "`tfproto scalars --raw --csv`, ten million points",
        `${time(exportMs)} ms`,
        `peak memory ${underMegabytes("raw export", peak, 150)}`,
      ],
    ],
  );
}
