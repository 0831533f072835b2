// The messages of a file, a page at a time, and all of them as JSON to download.
import type { Message } from "@bufbuild/protobuf";
import { type MessageFormat, readMessageFile, writeMessageFile } from "../../../../src/convert/index.js";
import { FormatInDoubt } from "../../../../src/convert/read.js";
import { DecodeError, type MessageClass, type NamedSource } from "../../../../src/index.js";
import { baseName } from "../../../../src/names/path.js";
import { type OpenFile, paced } from "../../files/open-file.js";
import { counted, el, muted } from "../../ui/dom.js";
import { downloadButton } from "../../ui/download.js";
import { faultText } from "../../ui/faults.js";
import type { Job } from "../../ui/job.js";
import { Pager } from "../../ui/pager.js";
import { resuming } from "../../ui/resuming.js";
import { type Row, readRows, rowTitle } from "../shard/rows.js";
import { messageTree } from "./tree.js";

const PAGE_SIZE = 25;
/** The count is shown each time it has grown by this much. */
const COUNT_STEP = 4096;

export interface Reading {
  readonly file: OpenFile;
  readonly type: MessageClass;
  /** If undefined, it is detected from the file's content and name. */
  readonly format: MessageFormat | undefined;
}

/** A message, or in a TFRecord file what is wrong with the record in its place. */
type Entry = { readonly label: string; readonly message: Message } | { readonly fault: string };

function entryOf(row: Row, type: MessageClass): Entry {
  if ("damage" in row) return { fault: row.damage };
  try {
    return { label: `#${row.isNumbered ? row.index : "?"}`, message: type.fromBinary(row.payload) };
  } catch (error) {
    return { fault: `Could not read ${rowTitle(row)} as ${type.typeName}. ${faultText(error)}` };
  }
}

/** Only records can be found again after damage. In any other format it ends the entries, and becomes a notice. */
async function* entriesIn(job: Job, source: NamedSource, { type, format }: Reading): AsyncGenerator<Entry> {
  const onWarning = job.warn;
  if (format === "tfrecord") {
    for await (const row of readRows(source, { onWarning })) yield entryOf(row, type);
    return;
  }
  try {
    let index = 0;
    for await (const message of readMessageFile(type, source, { format, onWarning })) {
      yield { label: `#${index++}`, message };
    }
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    // The advice of that error is for programmers.
    const isInDoubt = error instanceof FormatInDoubt;
    job.fail(isInDoubt ? { message: `The page ${error.reason}. Pick a format, or another type.` } : error);
  }
}

function hasUnknownFields(value: unknown): boolean {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return false;
  return "$unknown" in value || (Array.isArray(value) ? value : Object.values(value)).some(hasUnknownFields);
}

function toJson(job: Job, reading: Reading): Promise<Blob[] | undefined> {
  async function* soundMessages(source: NamedSource): AsyncGenerator<Message> {
    let faults = 0;
    for await (const entry of entriesIn(job, source, reading)) {
      if ("fault" in entry) faults++;
      else yield entry.message;
    }
    if (faults > 0) job.warn({ message: `The JSON leaves out ${counted(faults, "row")} that could not be read.` });
  }
  return job.read("Converting to JSON", [reading.file], async ([source], signal) => {
    const parts: Blob[] = [];
    const sink = new WritableStream({ write: (chunk) => void parts.push(new Blob([chunk])) });
    await writeMessageFile(reading.type, soundMessages(source), sink, { format: "json", onWarning: job.warn, signal });
    return parts;
  });
}

function drawEntry(job: Job, type: MessageClass, entry: Entry, isOpen: boolean): HTMLElement {
  if ("fault" in entry) return el("p", { className: "bad" }, entry.fault);
  if (hasUnknownFields(entry.message)) {
    job.warn({
      message: `Some fields are unknown to ${type.typeName}, and go by their numbers. Is it the right type?`,
    });
  }
  return messageTree(entry.label, type, entry.message, isOpen);
}

async function countEntries(job: Job, source: NamedSource, reading: Reading, pager: Pager<Entry>): Promise<void> {
  let count = 0;
  let faults = 0;
  for await (const entry of entriesIn(job, source, reading)) {
    count++;
    if (count % COUNT_STEP === 0) pager.setTotal(count, false);
    if (!("fault" in entry)) continue;
    faults++;
    // With the wrong type, every record has a fault. Each has its row, so one notice is enough.
    if (faults === 1) job.warn({ message: entry.fault });
  }
  pager.setTotal(count, true);
  if (faults === 0) return;
  pager.controls.append(muted(`(${counted(count - faults, "message")}, and ${counted(faults, "row")} for faults)`));
}

export async function showMessages(job: Job, reading: Reading): Promise<void> {
  const { file, type, format } = reading;
  let shown = 0;
  const pager = new Pager<Entry>(job, {
    pageSize: PAGE_SIZE,
    from: resuming(() => entriesIn(job, paced(file, job.signal), reading), PAGE_SIZE, job.signal),
    draw(entries) {
      shown = entries.length;
      return entries.map((entry, i) => drawEntry(job, type, entry, i === 0));
    },
  });
  job.add(pager.root);
  await pager.show(0);
  if (shown === 0) return;
  const fileName = `${baseName(file.name)}.${shown === 1 ? "json" : "jsonl"}`;
  pager.controls.prepend(downloadButton(job, "Download JSON", fileName, () => toJson(job, reading)));
  // A first page with room to spare has shown them all, and only records can have faults to count.
  if (shown < PAGE_SIZE && format !== "tfrecord") return pager.setTotal(shown, true);
  await job.read("Counting messages", [file], ([source]) => countEntries(job, source, reading, pager));
}
