// Counts what the logs hold and no other tab shows.
import { Event } from "../../../../src/gen/decode/tensorflow.js";
import { readRecords } from "../../../../src/tfrecord/index.js";
import type { OpenFile } from "../../files/open-file.js";
import { el, muted } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { pagedList } from "../../ui/pager.js";
import { table } from "../../ui/table.js";
import { readEach, runOf, type Undrawn } from "./load.js";
import { wrapping } from "./parts.js";
import type { Runs } from "./runs.js";

const EVENT_NAMES: Partial<Record<string, string>> = {
  graphDef: "Graph",
  metaGraphDef: "Meta graph",
  logMessage: "Log message",
  sessionLog: "Start, stop or checkpoint mark",
  taggedRunMetadata: "Statistics of one step",
};

async function countEvents(job: Job, files: OpenFile[]): Promise<Undrawn[]> {
  const counts = new Map<string, Undrawn>();
  await readEach(job, "Counting", files, async (source, file, signal) => {
    const run = runOf(file, files);
    for await (const record of readRecords(source, { recover: true, signal })) {
      const what = EVENT_NAMES[Event.fromBinary(record).what.case ?? ""];
      const key = `${run}/${what}`;
      if (what) counts.set(key, { run, what, count: (counts.get(key)?.count ?? 0) + 1 });
    }
  });
  return [...counts.values()];
}

export async function showOthers(job: Job, files: OpenFile[], runs: Runs, values: Undrawn[]): Promise<void> {
  const all = [...(await countEvents(job, files)), ...values];
  const rowOf = ({ run, what, count }: Undrawn): (HTMLElement | string)[] => [
    wrapping(runs.named(run).label),
    wrapping(what),
    count.toLocaleString("en"),
  ];
  if (all.length === 0) return job.add(el("p", {}, muted("Nothing was found that the other tabs leave out.")));
  job.add(
    el("p", {}, muted("The logs also hold these, which this page does not draw.")),
    pagedList(job, all, (page) => table(["Run", "What", "Count"], page.map(rowOf), { numeric: [2] })),
  );
}
