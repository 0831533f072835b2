// The records that a search finds, each with its shard and its number there.

import { type OpenFile, paced } from "../../files/open-file.js";
import { counted, el, grouped } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { Pager } from "../../ui/pager.js";
import { resuming } from "../../ui/resuming.js";
import type { LabelMaps } from "./label-maps.js";
import { decodeRecord } from "./record.js";
import { RecordTable } from "./record-table.js";
import { PAGE_SIZE } from "./rows.js";
import { type Match, type Query, Search } from "./search.js";
import { sharedFolder } from "./shared-folder.js";

/** The search keeps this many matches, and only counts the rest. A later page takes a second pass. */
const KEPT_MATCHES = 10 * PAGE_SIZE + 1;

export async function showMatches(
  job: Job,
  files: readonly OpenFile[],
  query: Query,
  labelMaps: LabelMaps,
): Promise<void> {
  const search = new Search(query, labelMaps, job.warn);
  const secondPass = (): AsyncIterable<Match> =>
    new Search(query, labelMaps, job.warn).matches(
      files,
      files.map((file) => paced(file, job.signal)),
    );
  const later = resuming(secondPass, PAGE_SIZE, job.signal);
  const kept: Match[] = [];
  let count = 0;
  let isComplete = false;

  const folderLength = sharedFolder(files.map(({ name }) => name)).length;
  const table = new RecordTable(job, ({ shard }) => shard.file.name.slice(folderLength));
  const hasPage = (start: number): boolean =>
    start === 0 || start + PAGE_SIZE < kept.length || (isComplete && count === kept.length);
  const pager = new Pager<Match>(job, {
    pageSize: PAGE_SIZE,
    from: (start, signal) => (hasPage(start) ? kept.slice(start) : later(start, signal)),
    draw: (page) => table.show(page.map(({ row, shard }) => decodeRecord(row, shard))),
  });
  pager.controls.append(el("div", { className: "controls record-tools" }, table.filterBox));
  pager.root.hidden = true;
  const status = el("p", { role: "status" });
  job.add(status, pager.root);

  let isCancelled = false;
  await job.read("Finding records", files, async (sources, signal) => {
    signal.addEventListener("abort", () => {
      isCancelled = true;
    });
    for await (const match of search.matches(files, sources)) {
      count++;
      if (count <= KEPT_MATCHES) kept.push(match);
      // Telling the pager of every match would slow a search that most records meet.
      if (count <= KEPT_MATCHES || count % KEPT_MATCHES === 0) pager.setTotal(count, false);
      // The first page fills as its matches come, and one more gives it a Next button.
      if (count > PAGE_SIZE + 1) continue;
      pager.root.hidden = false;
      await pager.show(0);
    }
    isComplete = true;
  });
  pager.setTotal(count, isComplete);
  const found = `${grouped(count)} of ${counted(search.records, "record")}`;
  if (isComplete) status.append(`Found ${found}, in ${counted(files.length, "shard")}.`);
  else if (isCancelled || count > 0) status.append(`Found ${found} before the search stopped.`);
  if (isCancelled) status.append(" Press Find to start it again.");
}
