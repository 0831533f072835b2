import { inspect } from "../../../src/inspect/index.js";
import type { Folder } from "../files/folder.js";
import type { OpenFile } from "../files/open-file.js";
import { counted, el, muted } from "../ui/dom.js";
import type { Job } from "../ui/job.js";
import { VIEWS } from "./view-registry.js";

/** Says what a file is, and shows it in the view for its kind. */
export async function showFile(job: Job, file: OpenFile, folder: Folder): Promise<void> {
  const found = await job.read("Reading", [file], ([source], signal) => inspect(source, { maxRecords: 1, signal }));
  if (!found) return;
  const { kind, description, type, compression, format, summary, problem } = found;
  const facts = [description, type, compression !== "none" && compression, counted(file.source.size, "byte")];
  job.add(el("p", {}, muted(facts.filter(Boolean).join(" · "))));
  const hasRows = format === "tfrecord" || format === "delimited";
  // Rows, and a message of a known type, are read again by a view that reports the damage itself.
  if (problem && !hasRows && type === null) job.fail(problem);
  // A kind's view reads the kind's usual files, and not, say, a stream of many graphs.
  const fitsView = hasRows ? format === "tfrecord" && summary : !problem;
  const view = fitsView && VIEWS[kind];
  const picked = { file, found, folder: folder.files };
  if (view) return view(job, picked, folder);
  if (format === "tfrecord") return (await import("../views/shard/index.js")).show(job, picked);
  // Bytes that fit no known kind may be a damaged file, or a message that only the user can name.
  if (type === null && kind !== "unknown" && kind !== "text") return;
  await (await import("../views/messages/index.js")).show(job, picked);
  const isText = kind === "text" || format === "text" || format === "json";
  if (isText && compression === "none") await (await import("../views/text/index.js")).show(job, file);
}
