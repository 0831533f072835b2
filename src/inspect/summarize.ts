// Reads a file whose identity is known, and has its kind summarise it.
import { frames } from "../extensions/length-prefix.js";
import { decodeWhole } from "../fit/fit.js";
import type { ChunkBuffer } from "../io/chunk-buffer.js";
import { type Input, iterate, readAllBytes, type SourceOptions } from "../io/input.js";
import { decodeText } from "../text/decode.js";
import { decodePayload, records } from "../tfrecord/find-records.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";
import type { Identity } from "./identify.js";
import { type FileSummary, kindNamed } from "./kinds/registry.js";

/** Options for `inspect`. */
export interface InspectOptions extends SourceOptions, DecodedSizeOptions {
  /** Stops after this many records, for a quick answer on a large file. `records` is then a lower bound. */
  maxRecords?: number | undefined;
}

/** Filled in as the file is read, so that damage loses nothing that came before it. */
export interface Findings {
  records?: number;
  summary?: FileSummary;
}

async function readRows(input: Input, identity: Identity, found: Findings, options?: InspectOptions): Promise<void> {
  const { format, known } = identity;
  const summarizer = known?.summarizeRows?.();
  const limit = summarizer?.limit ?? Number.POSITIVE_INFINITY;
  const decode = known && decodePayload(known.type, options);
  let count = 0;
  const take = (buffer: ChunkBuffer, start: number, end: number): true => {
    if (decode && summarizer && count < limit) summarizer.add(decode(buffer, start, end));
    return true;
  };
  const framing = format === "tfrecord" ? records(options, input.file, take) : frames(options, take);
  try {
    for await (const _ of iterate(() => [input, framing], options?.signal)) if (++count === options?.maxRecords) break;
  } finally {
    found.records = count;
    if (summarizer) found.summary = summarizer.finish();
  }
}

async function summarizeWhole(
  input: Input,
  identity: Identity,
  options?: InspectOptions,
): Promise<FileSummary | undefined> {
  const { kind, format, known } = identity;
  if (!known) return kindNamed(kind)?.summarizeBytes?.(await readAllBytes(input, options), options);
  const bytes = await readAllBytes(input, options);
  if (format === "binary") {
    // Decoded even with no summary to make, since that finds any damage.
    const message = decodeWhole(known.type, bytes, options);
    return known.summarize?.(message);
  }
  const text = decodeText(bytes);
  if (known.summarizeText) return known.summarizeText(text, options);
  const { parseByName } = await import("../convert/parse-by-name.js");
  return known.summarize?.(await parseByName(known.type.typeName, text, format === "json" ? "json" : "text", options));
}

export function hasRows({ format }: Pick<Identity, "format">): boolean {
  return format === "tfrecord" || format === "delimited";
}

export async function summarize(
  input: Input,
  identity: Identity,
  found: Findings,
  options?: InspectOptions,
): Promise<void> {
  if (hasRows(identity)) return readRows(input, identity, found, options);
  const summary = await summarizeWhole(input, identity, options);
  if (summary) found.summary = summary;
}
