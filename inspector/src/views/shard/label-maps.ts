import { LabelMap } from "../../../../src/example/boxes.js";
import { inspect } from "../../../../src/inspect/index.js";
import { labelMapFinder } from "../../../../src/names/side-files.js";
import { type OpenFile, paced } from "../../files/open-file.js";
import type { Job } from "../../ui/job.js";

/** Gives the label map of a shard, if it has one. */
export type LabelMaps = (shard: OpenFile) => Promise<LabelMap | undefined>;

async function readLabelMap(job: Job, file: OpenFile): Promise<LabelMap | undefined> {
  const { summary, problem } = await inspect(paced(file, job.signal));
  if (problem) job.warn(problem);
  return summary?.kind === "label-map" ? new LabelMap(summary.labels) : undefined;
}

/** Each map is read once, when it is first wanted. Its faults become notices of the job. */
export function labelMapsIn(job: Job, folder: readonly OpenFile[]): LabelMaps {
  const mapsOf = labelMapFinder(folder.map(({ name }) => name));
  const read = new Map<OpenFile, Promise<LabelMap | undefined>>();
  return async (shard) => {
    const names = mapsOf(shard.name);
    if (names.length > 1) {
      job.warn({ message: `No label map is used, because it is unclear which is meant: ${names.join(" or ")}.` });
      return undefined;
    }
    const file = folder.find(({ name }) => name === names[0]);
    if (!file) return undefined;
    const map = read.get(file) ?? readLabelMap(job, file).catch((error) => void job.fail(error));
    read.set(file, map);
    return map;
  };
}
