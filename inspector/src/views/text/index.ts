// A text file as it was written, comments and all.

import type { OpenFile } from "../../files/open-file.js";
import { cutText } from "../../ui/cut.js";
import { counted, el, muted } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";

const MOST_BYTES = 1 << 20;

export async function show(job: Job, { source }: OpenFile): Promise<void> {
  const left = source.size - MOST_BYTES;
  const bytes = await source.slice(0, Math.min(MOST_BYTES, source.size)).arrayBuffer();
  // `stream` holds back a character that the cut splits.
  const text = new TextDecoder().decode(bytes, { stream: left > 0 });
  job.add(
    el("h3", {}, "Text"),
    left > 0 && el("p", {}, muted(`The page shows the first megabyte, and leaves out ${counted(left, "byte")}.`)),
    el("pre", { className: "card" }, cutText(text, 5000)),
  );
}
