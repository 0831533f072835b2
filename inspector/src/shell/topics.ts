// What there is to look at among the opened files, and which of it to show first.
import type { OpenFile } from "../files/open-file.js";
import type { Job } from "../ui/job.js";
import { compareNames } from "../ui/numbers.js";
import { GROUPS } from "./view-registry.js";

/** Something to look at: one file, or a group such as a log directory. */
export interface Topic {
  readonly title: string;
  /** In bytes. */
  readonly size: number;
  /** A folder opens on the first topic of the lowest rank. */
  readonly rank: number;
  show(job: Job): Promise<void>;
}

/** Names that promise something to see, the most useful first. */
const USEFUL = [
  /(^|\/)saved_model\.pb(txt)?$/,
  /\.xplane\.pb$/,
  /\.(tf[-_]?rec\w*|tfr|records?|tf[-_]?examples?)\b[^/]*$|(?<!\.data)-\d+-of-\d+[^/]*$|(^|\/)part-[^/]*$/i,
  /\.index$/,
  /\.(pb|binpb|meta|delimited)(\.gz)?$/,
  /\.(pbtxt|txtpb|textproto|config)$/,
];
/** Markers, checksums, hidden files, record indexes, and the data files that a checkpoint's index speaks for. */
const SIDE_FILE =
  /(^|\/)[._][^/]*$|(^|\/)(\.git|__MACOSX|_temporary)\/|\.(crc|idx|profile-empty)$|\.data-\d+-of-\d+$|\.tfrecords?[^/]*[._]index$/;

function rankOf({ name, source }: OpenFile): number {
  if (source.size === 0) return USEFUL.length + 2;
  if (SIDE_FILE.test(name)) return USEFUL.length + 1;
  const rank = USEFUL.findIndex((pattern) => pattern.test(name));
  return rank < 0 ? USEFUL.length : rank;
}

function sizeOf(files: OpenFile[]): number {
  return files.reduce((sum, { source }) => sum + source.size, 0);
}

/** The groups, and then the other files in the order of their names, with 9 before 10. */
export function topicsIn(opened: readonly OpenFile[]): Topic[] {
  const folder = opened.toSorted((a, b) => compareNames(a.name, b.name));
  const loose = new Set(folder);
  const topics: Topic[] = [];
  for (const { keyOf, title, show } of folder.length > 1 ? GROUPS : []) {
    const groups = new Map<string, OpenFile[]>();
    for (const file of loose) {
      const key = SIDE_FILE.test(file.name) ? undefined : keyOf(file.name);
      if (key === undefined) continue;
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)?.push(file);
      loose.delete(file);
    }
    for (const [key, files] of groups)
      topics.push({ title: title(key, files), size: sizeOf(files), rank: -1, show: (job) => show(job, files) });
  }
  for (const file of loose) {
    const show = async (job: Job): Promise<void> => (await import("./show-file.js")).showFile(job, file, folder);
    topics.push({ title: file.name, size: file.source.size, rank: rankOf(file), show });
  }
  return topics;
}

/** The topic to show first. Of a training run's checkpoints, that is the latest. */
export async function mostUseful(job: Job, topics: Topic[], folder: readonly OpenFile[]): Promise<Topic> {
  const best = topics.reduce((first, topic) => (topic.rank < first.rank ? topic : first));
  const equals = topics.filter(({ rank }) => rank === best.rank);
  if (equals.length === 1 || !best.title.endsWith(".index")) return best;
  const latest = await (await import("../views/weights/index.js")).latestIndexName(job, folder);
  // With no `checkpoint` file to name it, the highest number is the best guess.
  return equals.find(({ title }) => title === latest) ?? equals[equals.length - 1];
}
