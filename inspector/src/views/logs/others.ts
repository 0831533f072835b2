// Counts what the logs hold and no other tab shows.
import { type Child, el, grouped, muted } from "../../ui/dom.js";
import { FilteredList } from "../../ui/filter.js";
import type { Job } from "../../ui/job.js";
import { table } from "../../ui/table.js";
import type { LogFile } from "./log-file.js";
import type { Logs } from "./logs.js";
import { wrapping } from "./parts.js";
import type { Runs } from "./runs.js";

interface Undrawn {
  readonly run: string;
  readonly what: string;
  count: number;
}

function undrawnIn(files: readonly LogFile[]): Undrawn[] {
  const found = new Map<string, Undrawn>();
  for (const { run, contents, hasFailed, isUpToDate, tornBytes } of files) {
    const counts = [...contents.undrawn];
    if (hasFailed || !isUpToDate) counts.push(["Log that was not read to its end", 1]);
    else if (tornBytes > 0) counts.push(["Log that ends in an incomplete or damaged record", 1]);
    for (const [what, count] of counts) {
      const key = JSON.stringify([run, what]);
      found.set(key, { run, what, count: count + (found.get(key)?.count ?? 0) });
    }
  }
  return [...found.values()];
}

export function showOthers(job: Job, logs: Logs, runs: Runs): void {
  const rowOf = ({ run, what, count }: Undrawn): Child[] => [
    wrapping(runs.named(run).label),
    wrapping(what),
    grouped(count),
  ];
  const heading = muted();
  const list = new FilteredList<Undrawn>(job, {
    label: "Filter rows",
    items: [],
    textOf: ({ run, what }) => `${run} ${what}`,
    draw: (page) => table(["Run", "What", "Count"], page.map(rowOf), { numeric: [2] }),
  });
  job.add(el("p", {}, heading), list.root);
  logs.watch(job, () => {
    const all = undrawnIn(logs.files);
    list.root.hidden = all.length === 0;
    heading.textContent = list.root.hidden
      ? "Nothing was found that the other tabs leave out."
      : "The logs also hold these, which this page does not draw.";
    list.setItems(all);
  });
}
