// Which of the open shards a search, or statistics, run over.

import type { Warning } from "../../../../src/index.js";
import { shardsInFolder } from "../../../../src/names/shard-folder.js";
import { checkShardSets, sameShardSet } from "../../../../src/names/shard-sets.js";
import { compareText } from "../../../../src/text/compare.js";
import type { OpenFile } from "../../files/open-file.js";
import type { Picked } from "../../files/picked.js";
import { el, muted } from "../../ui/dom.js";
import { menu } from "../../ui/filter.js";
import type { Job } from "../../ui/job.js";
import { sharedFolder } from "./shared-folder.js";

/** The label of the menu, and so the name of its setting. */
export const SCOPE = "Over";

/** Gives some shards, and tells the job of those that are missing or left out. It throws if they cannot be read as one. */
export type Scope = (job: Job) => OpenFile[];

function remark(job: Job, text: string): void {
  job.add(el("p", {}, muted(text)));
}

/** The widest comes first. */
function scopesOf({ file, folder }: Picked): Map<string, Scope> {
  const byName = new Map(folder.map((one) => [one.name, one]));
  const names = [...byName.keys()];
  const set = sameShardSet(file.name, names);
  const filesOf = (chosen: string[]): OpenFile[] => chosen.flatMap((name) => byName.get(name) ?? []);
  const scopes = new Map<string, Scope>();
  if (folder.length > 1) {
    scopes.set("all the open shards", (job) => {
      const onWarning = (warning: Warning): void => (warning.isLoss ? job.warn(warning) : remark(job, warning.message));
      return filesOf(shardsInFolder(sharedFolder(names), names.toSorted(compareText), { onWarning }));
    });
  }
  if (set.length > 1 && set.length < folder.length) {
    scopes.set("this shard's set", (job) => {
      checkShardSets(set, { onWarning: job.warn });
      return filesOf(set);
    });
  }
  return scopes.set("this shard", (job) => {
    checkShardSets(set, { onWarning: () => remark(job, "Some shards of its set are not among the open files.") });
    return [file];
  });
}

/** A menu of the scopes, unless there is only one. `onChoose` is called at once, and after each change. */
export function scopeMenu(job: Job, picked: Picked, onChoose: (scope: Scope) => unknown): HTMLElement | undefined {
  const scopes = scopesOf(picked);
  const control = menu(job, SCOPE, [...scopes.keys()], (index) => onChoose([...scopes.values()][index]));
  return scopes.size > 1 ? control : undefined;
}
