// Messages of any type: a picker, then trees, and JSON to download.
import { packages } from "virtual:packages";
import { createRegistry, type Message, type Registry } from "@bufbuild/protobuf";
import { fromText } from "@bufbuild/protobuf/txtpb";
import { type MessageClass, type NamedSource, parseFrom, readDelimitedStream } from "tfproto";
import type { Inspection } from "tfproto/inspect";
import { readMessages } from "tfproto/tfrecord";
import { button, el, muted, select } from "../dom.js";
import { Job, type OpenFile, paced } from "../job.js";
import { Pager, skipping } from "../pager.js";
import { tree } from "../tree.js";

const FORMATS = {
  delimited: "length-delimited stream",
  binary: "one message",
  tfrecord: "TFRecord",
  text: "text format",
  json: "JSON",
};
type Format = keyof typeof FORMATS;

interface Reading {
  readonly type: MessageClass;
  /** The type's package, for what an `Any` holds. */
  readonly registry: Registry;
  readonly format: Format;
  readonly isGzipped: boolean;
}

async function loadType(typeName: string): Promise<Pick<Reading, "type" | "registry"> | undefined> {
  const exported = await packages.find(({ typeNames }) => typeNames.includes(typeName))?.load();
  const classes = Object.values(exported ?? {}).filter((value): value is MessageClass => "schema" in (value as object));
  const type = classes.find((candidate) => candidate.typeName === typeName);
  return type && { type, registry: createRegistry(...classes.map(({ schema }) => schema)) };
}

function streamOf({ source }: NamedSource, isGzipped: boolean): ReadableStream<Uint8Array> {
  const chunks = (source as AsyncIterable<Uint8Array<ArrayBuffer>>)[Symbol.asyncIterator]();
  const stream = new ReadableStream<Uint8Array<ArrayBuffer>>({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void chunks.return?.(),
  });
  return isGzipped ? stream.pipeThrough(new DecompressionStream("gzip")) : stream;
}

async function* messagesIn(file: NamedSource, { type, registry, format, isGzipped }: Reading): AsyncGenerator<Message> {
  if (format === "tfrecord") return yield* readMessages(type, file);
  const source = streamOf(file, isGzipped);
  if (format === "delimited") return yield* readDelimitedStream(type, source);
  if (format === "binary") return yield await parseFrom(type, source);
  const text = await new Response(source).text();
  if (format === "text") return yield fromText(type.schema, text, { registry });
  const isOneALine = /^\s*\{.*\}\s*\n\s*\{/.test(text);
  for (const json of isOneALine ? text.split("\n") : [text])
    if (json.trim()) yield type.fromJsonString(json, { registry });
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
  const lines: string[] = [];
  // After damage, the messages before it are still saved.
  const wasCancelled = await job.read("Converting to JSON", [file], async ([source], signal) => {
    try {
      for await (const message of messagesIn(source, reading))
        lines.push(`${reading.type.toJsonString(message, reading)}\n`);
    } catch (error) {
      signal.throwIfAborted();
      job.fail(error);
    }
    return false;
  });
  if (wasCancelled !== false || lines.length === 0) return;
  const href = URL.createObjectURL(new Blob(lines, { type: "application/json" }));
  el("a", { href, download: `${file.name.split("/").pop()}.${lines.length === 1 ? "json" : "jsonl"}` }).click();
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
  const pager = new Pager<Message>(job, {
    pageSize: 25,
    from: (start, signal) => skipping(start, messagesIn(paced(file, signal), reading)),
    draw: (messages, start) => messages.map((message, i) => draw(message, start + i, i === 0)),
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
  if (reading.format !== "delimited" && reading.format !== "tfrecord") return;
  let count = 0;
  const isWhole = await job.read("Counting messages", [file], async ([source]) => {
    for await (const _ of messagesIn(source, reading)) if (++count % 4096 === 0) pager.setTotal(count, false);
    return true;
  });
  pager.setTotal(count, isWhole === true);
}

export async function show(parent: Job, file: OpenFile, found: Inspection): Promise<void> {
  const guess =
    found.format in FORMATS
      ? found.format
      : found.description === "text"
        ? "text"
        : file.name.includes(".delimited")
          ? "delimited"
          : "binary";
  const formats = [...new Set([guess, ...Object.keys(FORMATS)])] as Format[];
  const choice = { format: formats[0], job: new Job(parent) };
  const result = el("div");
  const refresh = async (): Promise<void> => {
    choice.job.stop();
    const job = new Job(parent);
    choice.job = job;
    result.replaceChildren(job.root);
    try {
      const loaded = await loadType(picker.value.trim());
      if (loaded)
        await showMessages(job, file, { ...loaded, format: choice.format, isGzipped: found.compression === "gzip" });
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
  const names = new Set([...found.candidates, ...packages.flatMap(({ typeNames }) => typeNames).sort()]);
  const formatChooser = select(
    "Format",
    formats.map((format) => FORMATS[format]),
    (index) => {
      choice.format = formats[index];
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
