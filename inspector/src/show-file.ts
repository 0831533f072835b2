import { inspect } from "tfproto/inspect";
import { counted, el, muted } from "./dom.js";
import type { OpenFile } from "./files.js";
import type { Job } from "./job.js";
import { VIEWS } from "./views.js";

/** Says what a file is, and shows it in the view for its kind. */
export async function showFile(job: Job, file: OpenFile, folder: readonly OpenFile[]): Promise<void> {
  const found = await job.read("Reading", [file], ([source], signal) => inspect(source, { maxRecords: 1, signal }));
  if (!found) return;
  const { kind, description, type, compression, format, problem } = found;
  const facts = [description, type, compression !== "none" && compression, counted(file.source.size, "byte")];
  job.add(el("p", {}, muted(facts.filter(Boolean).join(" · "))));
  const hasRows = format === "tfrecord" || format === "delimited";
  // A view of rows shows those before the damage, and reports it itself.
  if (problem && !hasRows) job.fail(problem);
  const view = (hasRows || !problem) && VIEWS[kind];
  if (view) return view(job, { file, found, folder });
  if (format === "tfrecord" && type === null) return (await import("./views/records.js")).show(job, file, found);
  // Bytes that fit no known kind may be a damaged file, or a message that only the user can name.
  const mayHoldMessages = type !== null || kind === "unknown" || kind === "text";
  if (mayHoldMessages) return (await import("./views/messages.js")).show(job, file, found);
}
