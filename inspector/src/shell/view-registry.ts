// Which view shows which files. Every view, and the schemas that it needs, loads only when it is used.

import type { FileKind } from "../../../src/inspect/index.js";
import { isDumpName } from "../../../src/names/dumps.js";
import { isLogName } from "../../../src/names/logs.js";
import type { Folder } from "../files/folder.js";
import type { OpenFile } from "../files/open-file.js";
import type { Picked } from "../files/picked.js";
import { el } from "../ui/dom.js";
import type { Job } from "../ui/job.js";

export type View = (job: Job, picked: Picked, folder: Folder) => Promise<void>;

/** The view of one file, by its content. A kind with no line here is shown as a shard or as messages. */
export const VIEWS: Partial<Record<FileKind, View>> = {
  events: async (job, { file }, folder) =>
    (await import("../views/logs/index.js")).show(job, folder, (name) => name === file.name),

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

/** Files that are shown together. They are known by their names, since a folder may be too large to read. */
export interface Group {
  readonly name: string;
  includes(name: string): boolean;
  /** Its view follows a live folder, where one file may be the first of many. */
  readonly follows?: boolean;
  show(job: Job, files: OpenFile[], folder: Folder): Promise<void>;
}

/** A folder opens on the first of these that it has. A file that is opened alone goes by `VIEWS`. */
export const GROUPS: readonly Group[] = [
  {
    name: "Debugger dump",
    // Only their content tells which files are the hosts of one run, so the view sorts them into dumps.
    includes: isDumpName,
    show: async (job, files) => (await import("../views/tfdbg/index.js")).show(job, files),
  },
  {
    name: "Event logs",
    includes: isLogName,
    follows: true,
    show: async (job, _, folder) => (await import("../views/logs/index.js")).show(job, folder, isLogName),
  },
];
