import type { Message } from "@bufbuild/protobuf";
import { frames } from "../extensions/length-prefix.js";
import { Example, SequenceExample } from "../gen/tensorflow/core/example/example_mini.js";
import { DebugEvent } from "../gen/tensorflow/core/protobuf/debug_event_mini.js";
import { Event } from "../gen/tensorflow/core/util/event_mini.js";
import { XSpace } from "../gen/tsl/profiler/protobuf/xplane_mini.js";
import { decodeModel } from "../graph/decode.js";
import type { ChunkBuffer } from "../io/chunk-buffer.js";
import type { Compression } from "../io/inflate.js";
import { type Input, iterate, readAllBytes, type SourceOptions } from "../io/input.js";
import type { ByteSource } from "../io/source.js";
import type { MiniClass } from "../message/mini-class.js";
import { decodePayload, records } from "../tfrecord/find-records.js";
import { DecodeError, type DecodeErrorCode } from "../wire/errors.js";
import { type Format, type Identity, identify } from "./identify.js";
import { openAnything } from "./open.js";
import {
  debugSummarizer,
  eventSummarizer,
  exampleSummarizer,
  type FileSummary,
  hloSummary,
  modelSummary,
  profileSummary,
  type Summarizer,
} from "./summaries.js";

/** What a file is. It is plain data, ready for `JSON.stringify`. */
export interface Inspection {
  /** The full name of its message, or null if that is unknown or uncertain. */
  type: string | null;
  /** For a record file or a delimited stream, how many it has before any damage. */
  records?: number;
  format: Format;
  compression: Compression;
  /** What it is, in words. */
  description: string;
  /** When `type` is null, the types that the evidence allows. */
  candidates: string[];
  summary?: FileSummary;
  /** The first damage found. In a live log, `truncated` is normal. */
  problem?: { code: DecodeErrorCode; offset: number; message: string };
}

/** Options for `inspect`. */
export interface InspectOptions extends SourceOptions {
  /** Stops after this many records, for a quick answer on a large file. `records` is then a lower bound. */
  maxRecords?: number | undefined;
}

const KNOWN: Partial<Record<string, { description: string; rows?: [MiniClass<Message>, () => Summarizer<never>] }>> = {
  [Event.typeName]: { description: "a TensorBoard event log", rows: [Event, eventSummarizer] },
  [DebugEvent.typeName]: { description: "a file of a tfdbg dump", rows: [DebugEvent, debugSummarizer] },
  [Example.typeName]: { description: "Examples", rows: [Example, exampleSummarizer] },
  [SequenceExample.typeName]: { description: "SequenceExamples", rows: [SequenceExample, exampleSummarizer] },
  "tensorflow.GraphDef": { description: "a graph" },
  "tensorflow.MetaGraphDef": { description: "a meta graph" },
  "tensorflow.SavedModel": { description: "a SavedModel" },
  "xla.HloModuleProto": { description: "an XLA module" },
  "xla.HloProto": { description: "an XLA module with its buffer assignment" },
  [XSpace.typeName]: { description: "a profile" },
};

function describeIdentity({ type, format, description }: Identity): string {
  const things = format === "tfrecord" ? "records" : format === "delimited" ? "length-delimited messages" : "a message";
  return (
    description ??
    (type === null
      ? `${things} of ${format === "tfrecord" ? "unknown" : "uncertain"} type`
      : (KNOWN[type]?.description ?? things))
  );
}

/** Counts the records or frames into `result` as it goes, so that damage loses none of the count. */
async function countRecords(input: Input, result: Inspection, options: InspectOptions | undefined): Promise<void> {
  const [type, makeSummarizer] = KNOWN[result.type ?? ""]?.rows ?? [];
  const summarizer = makeSummarizer?.();
  const decode = type && decodePayload(type);
  let count = 0;
  const take = (buffer: ChunkBuffer, start: number, end: number): true => {
    if (decode && summarizer && count < summarizer.limit) summarizer.add(decode(buffer, start, end) as never);
    return true;
  };
  const framing = result.format === "tfrecord" ? records(options, input.file, take) : frames(options, take);
  try {
    for await (const _ of iterate(() => [input, framing], options?.signal)) if (++count === options?.maxRecords) break;
  } finally {
    result.records = count;
    if (summarizer) result.summary = summarizer.finish();
  }
}

async function summarize(
  input: Input,
  identity: Identity,
  options: SourceOptions | undefined,
): Promise<FileSummary | undefined> {
  if (identity.hlo) return hloSummary(identity.hlo);
  if (identity.type === null) return undefined;
  if (identity.model) return modelSummary(identity.model);
  if (identity.format === "text") return modelSummary((await decodeModel(await readAllBytes(input, options))).message);
  return identity.type === XSpace.typeName
    ? profileSummary(XSpace.fromBinary(await readAllBytes(input, options)))
    : undefined;
}

/**
 * Says what a file is, by its content and not its name. When the evidence allows several types it lists
 * them, and picks none. Damage is reported in `problem`; only a source that cannot be read rejects.
 */
export async function inspect(source: ByteSource, options?: InspectOptions): Promise<Inspection> {
  const file = await openAnything(source, options?.signal);
  const { input, compression } = file;
  const identity = await identify(file.ahead, options);
  const { type, format, candidates } = identity;
  const hasRecords = format === "tfrecord" || format === "delimited";
  const count = hasRecords || (format === "empty" && compression !== "none") ? { records: 0 } : {};
  const result: Inspection = {
    type,
    ...count,
    format,
    compression,
    description: describeIdentity(identity),
    candidates,
  };
  let damage = hasRecords ? undefined : file.damage;
  try {
    if (hasRecords) await countRecords(input, result, options);
    const summary = hasRecords ? undefined : await summarize(input, identity, options);
    if (summary) result.summary = summary;
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    damage = error;
  } finally {
    await input.close();
  }
  if (damage && format === "empty") result.description = `a damaged ${compression} stream`;
  if (damage) result.problem = { code: damage.code, offset: damage.offset, message: damage.message };
  return result;
}
