// Messages of any type: a picker, then trees, and JSON to download.
import { packages } from "virtual:packages";
import { createRegistry, type Message, type Registry } from "@bufbuild/protobuf";
import type { MessageClass, NamedSource } from "tfproto";
import { type MessageFormat, readMessageFile, writeMessageFile } from "tfproto/convert";
import type { Inspection } from "tfproto/inspect";
import { button, el, muted, select } from "../dom.js";
import { type OpenFile, paced } from "../files.js";
import { Job } from "../job.js";
import { Pager, skipping } from "../pager.js";
import { tree } from "../tree.js";

const FORMATS: readonly (readonly [format: MessageFormat | undefined, label: string])[] = [
  [undefined, "by content and name"],
  ["delimited", "length-delimited stream"],
  ["binary", "one message"],
  ["tfrecord", "TFRecord"],
  ["text", "text format"],
  ["json", "JSON"],
];

const PAGE_SIZE = 25;

interface Reading {
  readonly type: MessageClass;
  /** The type's package, for what an `Any` in a tree holds. */
  readonly registry: Registry;
  readonly format: MessageFormat | undefined;
}

async function loadType(typeName: string): Promise<Pick<Reading, "type" | "registry"> | undefined> {
  const exported = await packages
    .find(({ name, messages }) => messages.some((one) => `${name}.${one}` === typeName))
    ?.load();
  const classes = Object.values(exported ?? {}).filter((value): value is MessageClass => "schema" in (value as object));
  const type = classes.find((candidate) => candidate.typeName === typeName);
  return type && { type, registry: createRegistry(...classes.map(({ schema }) => schema)) };
}

function messagesIn(job: Job, file: NamedSource, { type, format }: Reading): AsyncIterable<Message> {
  return readMessageFile(type, file, { format, onWarning: (warning) => job.warn(warning) });
}

function hasUnknownFields(value: unknown): boolean {
  return (
    typeof value === "object" &&
    value !== null &&
    !ArrayBuffer.isView(value) &&
    ("$unknown" in value || Object.values(value).some(hasUnknownFields))
  );
}

async function download(job: Job, file: OpenFile, reading: Reading): Promise<void> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const sink = new WritableStream({ write: (chunk) => void chunks.push(chunk) });
  let count = 0;
  async function* counted(messages: AsyncIterable<Message>): AsyncGenerator<Message> {
    for await (const message of messages) {
      yield message;
      count++;
    }
  }
  // After damage, the messages before it are still saved.
  const wasCancelled = await job.read("Converting to JSON", [file], async ([source], signal) => {
    try {
      const options = { format: "json", onWarning: job.warn.bind(job) } as const;
      await writeMessageFile(reading.type, counted(messagesIn(job, source, reading)), sink, options);
    } catch (error) {
      signal.throwIfAborted();
      job.fail(error);
    }
    return false;
  });
  if (wasCancelled !== false || count === 0) return;
  const href = URL.createObjectURL(new Blob(chunks, { type: "application/json" }));
  el("a", { href, download: `${file.name.split("/").pop()}.${count === 1 ? "json" : "jsonl"}` }).click();
  job.signal.addEventListener("abort", () => URL.revokeObjectURL(href));
}

async function showMessages(job: Job, file: OpenFile, reading: Reading): Promise<void> {
  const draw = (message: Message, index: number, isFirst: boolean): HTMLElement => {
    if (hasUnknownFields(message))
      job.warn({
        message: `Some fields are unknown to ${reading.type.typeName}, and are not shown. Is it the right type?`,
      });
    try {
      return tree(`#${index}`, reading.type.toJson(message, { registry: reading.registry }), isFirst);
    } catch (error) {
      return tree(`#${index}`, `cannot be shown as JSON: ${(error as Error).message}`);
    }
  };
  let shown = 0;
  const pager = new Pager<Message>(job, {
    pageSize: PAGE_SIZE,
    from: (start, signal) => skipping(start, messagesIn(job, paced(file, signal), reading)),
    draw(messages, start) {
      shown = messages.length;
      return messages.map((message, i) => draw(message, start + i, i === 0));
    },
  });
  job.add(
    el(
      "p",
      {},
      button("Download JSON", () => download(job, file, reading)),
    ),
    pager.root,
  );
  await pager.show(0);
  // A first page with room to spare has shown them all.
  if (shown < PAGE_SIZE) return;
  let count = 0;
  const isWhole = await job.read("Counting messages", [file], async ([source]) => {
    for await (const _ of messagesIn(job, source, reading)) if (++count % 4096 === 0) pager.setTotal(count, false);
    return true;
  });
  pager.setTotal(count, isWhole === true);
}

export async function show(parent: Job, file: OpenFile, found: Inspection): Promise<void> {
  const choice = { format: FORMATS[0][0], job: new Job(parent) };
  const result = el("div");
  const refresh = async (): Promise<void> => {
    choice.job.stop();
    const job = new Job(parent);
    choice.job = job;
    result.replaceChildren(job.root);
    try {
      const loaded = await loadType(picker.value.trim());
      if (loaded) await showMessages(job, file, { ...loaded, format: choice.format });
      else
        job.add(
          el(
            "p",
            {},
            muted(
              `Pick a message type${found.candidates.length > 0 ? `; it could be ${found.candidates.join(" or ")}` : ""}.`,
            ),
          ),
        );
    } catch (error) {
      job.fail(error);
    }
  };
  const picker = el("input", {
    type: "search",
    className: "wide",
    value: found.type ?? "",
    placeholder: "Search message types",
    oninput: refresh,
  });
  picker.setAttribute("list", "types");
  const names = new Set([
    ...found.candidates,
    ...packages.flatMap(({ name, messages }) => messages.map((one) => `${name}.${one}`)).sort(),
  ]);
  const formatChooser = select(
    "Format",
    FORMATS.map(([, label]) => label),
    (index) => {
      choice.format = FORMATS[index][0];
      return refresh();
    },
  );
  parent.add(
    el("div", { className: "controls" }, el("label", {}, muted("Type"), picker), formatChooser),
    el("datalist", { id: "types" }, ...Array.from(names, (value) => el("option", { value }))),
    result,
  );
  await refresh();
}
