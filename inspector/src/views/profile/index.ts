// Where a profile's time went, and its trace to download.

import { traceNameFor } from "../../../../src/names/profiles.js";
import { type ProfileRow, readProfile, summarizeProfile, toTraceJson } from "../../../../src/profile/index.js";
import { nextTask, type OpenFile } from "../../files/open-file.js";
import { cutText } from "../../ui/cut.js";
import { type Child, el, muted } from "../../ui/dom.js";
import { downloadButton } from "../../ui/download.js";
import { filteredList } from "../../ui/filter.js";
import type { Job } from "../../ui/job.js";
import { table } from "../../ui/table.js";
import { tabs } from "../../ui/tabs.js";
import "./profile.css";

type Profile = Awaited<ReturnType<typeof readProfile>>;

/** The page answers to input after each batch of this many events. */
const EVENTS_AT_A_TIME = 10_000;

/** Six decimals are the picoseconds that the file stores. */
const microseconds = new Intl.NumberFormat("en", { minimumFractionDigits: 3, maximumFractionDigits: 6 });

function shareCell(share: number): HTMLElement {
  const percent = (100 * share).toFixed(1);
  const cell = el("div", { className: "share" }, share > 0 && percent === "0.0" ? "<0.1%" : `${percent}%`);
  cell.style.setProperty("--share", `${percent}%`);
  return cell;
}

function timeTable(job: Job, rows: ProfileRow[], noun: "Op" | "Event"): HTMLElement {
  const allSelfUs = rows.reduce((sum, { selfUs }) => sum + selfUs, 0);
  const rowOf = ({ plane, name, type, count, totalUs, selfUs }: ProfileRow): Child[] => [
    el("div", { className: "wrapping timed" }, cutText(name, 120), type && muted(` (${type})`)),
    microseconds.format(selfUs),
    shareCell(allSelfUs > 0 ? selfUs / allSelfUs : 0),
    microseconds.format(totalUs),
    count.toLocaleString("en"),
    muted(plane),
  ];
  const header = [noun, "Self µs", "Share", "Total µs", "Count", "Plane"];
  return filteredList(job, {
    label: `Filter ${noun.toLowerCase()}s`,
    items: rows,
    textOf: ({ name, type = "", plane }) => `${name} ${type} ${plane}`,
    draw: (page) => table(header, page.map(rowOf), { numeric: [1, 2, 3, 4] }),
  });
}

/** A large trace fits in no one string, and a `Blob` is kept outside the heap. */
async function traceParts(profile: Profile, signal: AbortSignal): Promise<Blob[]> {
  const parts: Blob[] = [];
  const pieces: string[] = [];
  for (const piece of toTraceJson(profile)) {
    if (pieces.push(piece) < EVENTS_AT_A_TIME) continue;
    parts.push(new Blob([pieces.splice(0).join("")]));
    await nextTask();
    signal.throwIfAborted();
  }
  return [...parts, new Blob(pieces)];
}

export async function show(job: Job, file: OpenFile): Promise<void> {
  const onWarning = job.warn;
  const profile = await job.read("Reading", [file], ([source], signal) => readProfile(source, { signal, onWarning }));
  if (!profile) return;
  const download = downloadButton(job, "Download the trace", traceNameFor(file.name), () =>
    job.read("Making the trace", [], (_, signal) => traceParts(profile, signal)),
  );
  const ops = summarizeProfile(profile, { by: "op" });
  const byOp = (tab: Job): void => tab.add(timeTable(tab, ops, "Op"));
  const byEvent = (tab: Job): void => tab.add(timeTable(tab, summarizeProfile(profile, { by: "event" }), "Event"));
  job.add(
    el("div", { className: "controls" }, download, muted("Perfetto and chrome://tracing open it as a timeline.")),
    ops.length === 0 && el("p", {}, "This profile names no ops, so its time is shown by event."),
    tabs(job, ops.length > 0 ? { "By op": byOp, "By event": byEvent } : { "By event": byEvent }),
    el("p", {}, muted("Self time leaves out what ran inside. Threads add up, so a time can be longer than the run.")),
  );
}
