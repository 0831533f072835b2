// The messages of a file, a page at a time, and all of them as JSON to download.
import type { Message } from "@bufbuild/protobuf";
import { type MessageFormat, readMessageFile, writeMessageFile } from "../../../../src/convert/index.js";
import { DecodeError, type MessageClass, type NamedSource } from "../../../../src/index.js";
import { baseName } from "../../../../src/names/path.js";
import { type OpenFile, paced } from "../../files/open-file.js";
import { downloadButton } from "../../ui/download.js";
import type { Job } from "../../ui/job.js";
import { Pager } from "../../ui/pager.js";
import { resuming } from "../../ui/resuming.js";
import { messageTree } from "./tree.js";

const PAGE_SIZE = 25;
/** The count is shown each time it has grown by this much. */
const COUNT_STEP = 4096;

export interface Reading {
  readonly file: OpenFile;
  readonly type: MessageClass;
  /** If undefined, it is told from the file's content and name. */
  readonly format: MessageFormat | undefined;
}

/** The messages before any damage, which becomes a notice. */
async function* messagesIn(job: Job, source: NamedSource, { type, format }: Reading): AsyncGenerator<Message> {
  try {
    yield* readMessageFile(type, source, { format, onWarning: job.warn });
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    // Only the error for a format that is in doubt has a `reason`. Its own advice is for programmers.
    job.fail("reason" in error ? { message: `The page ${error.reason}. Pick a format, or another type.` } : error);
  }
}

function hasUnknownFields(value: unknown): boolean {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return false;
  return "$unknown" in value || (Array.isArray(value) ? value : Object.values(value)).some(hasUnknownFields);
}

function toJson(job: Job, reading: Reading): Promise<Blob[] | undefined> {
  return job.read("Converting to JSON", [reading.file], async ([source], signal) => {
    const parts: Blob[] = [];
    const sink = new WritableStream({ write: (chunk) => void parts.push(new Blob([chunk])) });
    const options = { format: "json", onWarning: job.warn, signal } as const;
    await writeMessageFile(reading.type, messagesIn(job, source, reading), sink, options);
    return parts;
  });
}

export async function showMessages(job: Job, reading: Reading): Promise<void> {
  const { file, type } = reading;
  let shown = 0;
  const pager = new Pager<Message>(job, {
    pageSize: PAGE_SIZE,
    from: resuming(() => messagesIn(job, paced(file, job.signal), reading), PAGE_SIZE, job.signal),
    draw(messages, start) {
      shown = messages.length;
      if (messages.some(hasUnknownFields))
        job.warn({
          message: `Some fields are unknown to ${type.typeName}, and go by their numbers. Is it the right type?`,
        });
      return messages.map((message, i) => messageTree(`#${start + i}`, type, message, i === 0));
    },
  });
  job.add(pager.root);
  await pager.show(0);
  if (shown === 0) return;
  const fileName = `${baseName(file.name)}.${shown === 1 ? "json" : "jsonl"}`;
  pager.controls.prepend(downloadButton(job, "Download JSON", fileName, () => toJson(job, reading)));
  // A first page with room to spare has shown them all.
  if (shown < PAGE_SIZE) return pager.setTotal(shown, true);
  await job.read("Counting messages", [file], async ([source]) => {
    let count = 0;
    for await (const _ of messagesIn(job, source, reading))
      if (++count % COUNT_STEP === 0) pager.setTotal(count, false);
    pager.setTotal(count, true);
  });
}
