// What there is to look at among the opened files, and which of it to show first.
import {
  checkpointIndexName,
  isCheckpointDataName,
  isUnfinishedSaveName,
  likelyCheckpointsIn,
} from "../../../src/names/checkpoints.js";
import { meaningOfName } from "../../../src/names/endings.js";
import { isSavedModelName } from "../../../src/names/models.js";
import { isProfileName } from "../../../src/names/profiles.js";
import { mayHoldData } from "../../../src/names/shard-folder.js";
import type { Folder } from "../files/folder.js";
import type { OpenFile } from "../files/open-file.js";
import { counted } from "../ui/dom.js";
import type { Job } from "../ui/job.js";
import { compareNames } from "../ui/numbers.js";
import { GROUPS } from "./view-registry.js";

/** Something to look at: one file, or a group such as a log directory. */
export interface Topic {
  /** What the address calls it. */
  readonly name: string;
  readonly title: string;
  /** In bytes. */
  readonly size: number;
  /** A folder opens on the first topic of the lowest rank. */
  readonly rank: number;
  show(job: Job): Promise<void>;
}

export const GROUP_RANK = -1;

/** An index of records, or the profiler's marker, whose names are otherwise those of record files. */
const BESIDE_RECORDS = /\.(idx|profile-empty)$|\.tfrecords?[^/]*[._]index$/;

function isSideFile(name: string): boolean {
  const isData = name.split("/").every(mayHoldData) && !BESIDE_RECORDS.test(name);
  return !isData || isCheckpointDataName(name) || isUnfinishedSaveName(name);
}

const isIndexName = (name: string): boolean => name.endsWith(".index");

/** Names that promise something to see, the most useful first. */
const USEFUL: ((name: string) => boolean)[] = [
  isSavedModelName,
  isProfileName,
  (name) => meaningOfName(name).isRecordName && !isIndexName(name),
  isIndexName,
  (name) => /\.(pb|binpb|meta|delimited)(\.gz)?$/.test(name),
  (name) => /\.(pbtxt|txtpb|textproto|config)$/.test(name),
];

function rankOf({ name, source }: OpenFile): number {
  if (source.size === 0) return USEFUL.length + 2;
  if (isSideFile(name)) return USEFUL.length + 1;
  const rank = USEFUL.findIndex((isUseful) => isUseful(name));
  return rank < 0 ? USEFUL.length : rank;
}

/** The groups, and then the other files in the order of their names, with 9 before 10. */
export function topicsIn(folder: Folder): Topic[] {
  const loose = new Set(folder.files.toSorted((a, b) => compareNames(a.name, b.name)));
  const topics: Topic[] = [];
  for (const { name, includes, follows, show } of GROUPS) {
    if (folder.files.length === 1 && !(follows && folder.isLive)) continue;
    const files = [...loose].filter((file) => includes(file.name));
    if (files.length === 0) continue;
    for (const file of files) loose.delete(file);
    const title = `${name} (${counted(files.length, "file")})`;
    const size = files.reduce((sum, { source }) => sum + source.size, 0);
    topics.push({ name, title, size, rank: GROUP_RANK, show: (job) => show(job, files, folder) });
  }
  for (const file of loose) {
    const show = async (job: Job): Promise<void> => (await import("./show-file.js")).showFile(job, file, folder);
    topics.push({ name: file.name, title: file.name, size: file.source.size, rank: rankOf(file), show });
  }
  return topics;
}

/** The topic to show first. Of a training run's checkpoints, that is the one that `tfproto weights` opens. */
export async function mostUseful(job: Job, topics: Topic[], { files }: Folder): Promise<Topic> {
  const best = topics.reduce((first, topic) => (topic.rank < first.rank ? topic : first));
  const indexes = topics.filter(({ name }) => isIndexName(name));
  if (indexes.length === 1 || !isIndexName(best.name)) return best;
  const { findCheckpoint } = await import("../../../src/checkpoint/find.js");
  const found = await job.read("Finding the latest checkpoint", files, (sources, signal) =>
    findCheckpoint(sources, { signal }),
  );
  // The job has said why there is no telling, and the highest number is the best start for a choice.
  const prefix = found ?? likelyCheckpointsIn(topics.map(({ name }) => name)).at(-1);
  return indexes.find(({ name }) => name === checkpointIndexName(prefix ?? "")) ?? best;
}
