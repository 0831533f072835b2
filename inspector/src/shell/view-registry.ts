// Which view shows which files. Every view, and the schemas that it needs, loads only when it is used.
import type { FileKind } from "../../../src/inspect/index.js";
import type { OpenFile } from "../files/open-file.js";
import type { Picked } from "../files/picked.js";
import { counted, el } from "../ui/dom.js";
import type { Job } from "../ui/job.js";

export type View = (job: Job, picked: Picked) => Promise<void>;

/** The view of one file, by its content. A kind with no line here is shown as a shard or as messages. */
export const VIEWS: Partial<Record<FileKind, View>> = {
  events: async (job, { file }) => (await import("../views/logs/index.js")).show(job, [file]),

  model: async (job, picked) => (await import("../views/model/index.js")).show(job, picked),

  checkpoint: async (job, { file, folder }) =>
    (await import("../views/weights/index.js")).showCheckpoint(job, file, folder),

  hlo: async (job, { file }) => (await import("../views/hlo/index.js")).show(job, file),

  profile: async (job, { file }) => (await import("../views/profile/index.js")).show(job, file),

  tfdbg: async (job, picked) => {
    job.add(
      el("p", {}, "This is one file of a dump. Open its folder to see the first NaN, and each op's source line."),
    );
    return (await import("../views/messages/index.js")).show(job, picked);
  },
};

/** Files that are shown together. They are told by their names, since a folder may be too large to read. */
export interface Group {
  /** What the names of one group's files share, or undefined for a file that is in no such group. */
  keyOf(name: string): string | undefined;
  title(key: string, files: OpenFile[]): string;
  show(job: Job, files: OpenFile[]): Promise<void>;
}

/** A folder opens on the first of these that it has. A file that is opened alone goes by `VIEWS`. */
export const GROUPS: readonly Group[] = [
  {
    // Only their content tells which files are the hosts of one run, so the view sorts them into dumps.
    keyOf: (name) => (/tfdbg_events[^/]*$/.test(name) ? "" : undefined),
    title: (_, files) => `Debugger dump (${counted(files.length, "file")})`,
    show: async (job, files) => (await import("../views/tfdbg/index.js")).show(job, files),
  },
  {
    // The profiler leaves an empty log beside a profile, only so that TensorBoard finds the folder.
    keyOf: (name) => (/tfevents[^/]*$/.test(name) && !name.endsWith(".profile-empty") ? "" : undefined),
    title: (_, files) => `Event logs (${counted(files.length, "file")})`,
    show: async (job, files) => (await import("../views/logs/index.js")).show(job, files),
  },
];
