// Decides which view shows which files. Every view, and the schemas that it needs, loads only when it is used.
import { counted, el, muted } from "./dom.js";
import type { Job, OpenFile } from "./job.js";

/** Something to look at: one file, a log directory, or a dump. */
export interface Topic {
  readonly title: string;
  show(job: Job): Promise<void>;
}

async function showFile(job: Job, file: OpenFile): Promise<void> {
  const { inspect } = await import("tfproto/inspect");
  const found = await job.read("Reading", [file], ([source], signal) => inspect(source, { maxRecords: 1, signal }));
  if (!found) return;
  const { kind, description, type, compression, format, summary } = found;
  const facts = [description, type, compression !== "none" && compression, counted(file.source.size, "byte")];
  job.add(el("p", {}, muted(facts.filter(Boolean).join(" · "))));
  if (summary?.kind === "events") return (await import("./views/events.js")).show(job, [file]);
  if (summary?.kind === "model") return (await import("./views/model.js")).show(job, file, summary.graphs);
  if (summary?.kind === "hlo") return (await import("./views/hlo.js")).show(job, file);
  if (format === "tfrecord" && (type === null || summary?.kind === "examples"))
    return (await import("./views/records.js")).show(job, file, found);
  if (found.problem && format !== "delimited" && format !== "tfrecord") job.fail(found.problem);
  // Bytes that fit no known kind may be a damaged file, or a message that only the user can name.
  const mayHoldMessages = type !== null || kind === "unknown" || kind === "text";
  if (mayHoldMessages) return (await import("./views/messages.js")).show(job, file, found);
}

export function topicsIn(files: OpenFile[]): Topic[] {
  const dumps = new Map<string, OpenFile[]>();
  const logs: OpenFile[] = [];
  const others: OpenFile[] = [];
  for (const file of files.toSorted((a, b) => a.name.localeCompare(b.name))) {
    const dump = files.length > 1 && /^(.*tfdbg_events[^/]*)\.\w+$/.exec(file.name)?.[1];
    if (dump) dumps.set(dump, [...(dumps.get(dump) ?? []), file]);
    else if (/tfevents[^/]*$/.test(file.name)) logs.push(file);
    else if (/saved_model\.pb(txt)?$/.test(file.name)) others.unshift(file);
    else others.push(file);
  }
  const logTopic: Topic = {
    title: `Event logs (${counted(logs.length, "file")})`,
    show: async (job) => (await import("./views/events.js")).show(job, logs),
  };
  return [
    ...Array.from(
      dumps,
      ([title, parts]): Topic => ({ title, show: async (job) => (await import("./views/tfdbg.js")).show(job, parts) }),
    ),
    ...(logs.length > 0 ? [logTopic] : []),
    ...others.map((file): Topic => ({ title: file.name, show: (job) => showFile(job, file) })),
  ];
}
