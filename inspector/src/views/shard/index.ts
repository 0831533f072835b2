// A TFRecord file: its records, the statistics of their features, and the same records as messages.

import type { Picked } from "../../files/picked.js";
import type { Job } from "../../ui/job.js";
import { tabs } from "../../ui/tabs.js";
import { classNamesIn } from "./boxes.js";
import { showRecords } from "./records.js";
import { showStatistics } from "./statistics.js";
import "./shard.css";

export async function show(parent: Job, picked: Picked): Promise<void> {
  const { file, found, folder } = picked;
  const holdsExamples = found.kind === "examples";
  const Records = async (job: Job): Promise<void> => {
    const classNames = await classNamesIn(job, holdsExamples ? folder : []);
    await showRecords({ job, file, holdsExamples, classNames }, found.compression);
  };
  const Statistics = (job: Job): Promise<void> => showStatistics(job, file, folder);
  const Messages = async (job: Job): Promise<void> => (await import("../messages/index.js")).show(job, picked);
  if (holdsExamples) parent.add(tabs(parent, { Records, Statistics, Messages }));
  else parent.add(tabs(parent, found.type === null ? { Records, Messages } : { Messages, Records }));
}
