// Says what an input is by looking ahead, and leaves all of it unread.
import type { HloModuleProto } from "../gen/xla/service/hlo_mini.js";
import { decodeBinaryModel, type ModelMessage, textModelType } from "../graph/decode.js";
import { decodeHlo } from "../hlo/module.js";
import { ChunkBuffer } from "../io/chunk-buffer.js";
import { maxBytesOf } from "../io/framing.js";
import { peek } from "../io/inflate.js";
import type { Input, SourceOptions } from "../io/input.js";
import { looksLikeText } from "../io/text.js";
import { copyPayload, records } from "../tfrecord/find-records.js";
import { FRAMING_BYTES, payloadSize, startsWithRecord } from "../tfrecord/layout.js";
import { windowOn } from "../wire/bytes.js";
import { DecodeError } from "../wire/errors.js";
import { Reader, skip } from "../wire/reader.js";
import { weigh } from "./evidence.js";
import { describeByMagic, isCheckpointIndex } from "./plain.js";

/** How a file's content is laid out. `other` is anything that holds no message that can be read. */
export type Format = "tfrecord" | "delimited" | "binary" | "text" | "json" | "empty" | "other";

export interface Identity {
  format: Format;
  type: string | null;
  candidates: string[];
  /** A plain answer, for a file that holds no message. */
  description?: string;
  /** What had to be decoded to tell. */
  model?: ModelMessage;
  hlo?: HloModuleProto;
}

const HEAD_BYTES = 1 << 16;
const MAX_SAMPLES = 64;

function plain(format: Format, description: string): Identity {
  return { format, type: null, candidates: [], description };
}

/** The intact records in the head, those after a damaged one included. */
function sampleRecords(head: Uint8Array): Uint8Array[] {
  const buffer = new ChunkBuffer();
  const framing = records({ recover: true }, undefined, copyPayload);
  buffer.feed(head);
  const samples: Uint8Array[] = [];
  for (let sample = framing.last(buffer); sample && samples.length < MAX_SAMPLES; sample = framing.last(buffer))
    samples.push(sample);
  return samples;
}

/** Whether `step` can be repeated to the end of the head. One that the end cuts short is no fault. */
function walks(head: Uint8Array, step: (r: Reader) => void): boolean {
  const r = new Reader(windowOn(head), 0, head.length, 100);
  try {
    while (r.pos < r.end) step(r);
    return true;
  } catch (error) {
    return error instanceof DecodeError && error.code === "truncated";
  }
}

function sampleFrames(head: Uint8Array): Uint8Array[] {
  const frames: Uint8Array[] = [];
  const isStream = walks(head, (r) => frames.push(head.subarray(r.take(r.length()), r.pos)));
  return isStream ? frames.slice(0, MAX_SAMPLES) : [];
}

function identifyText(head: Uint8Array): Identity {
  const text = new TextDecoder().decode(head);
  const type = textModelType(text);
  // Other text formats start with "version:" or "node {" too; a model's always names an op.
  if (type && /\b(op|producer|tags|meta_graphs)\s*[:{]/.test(text)) return { format: "text", type, candidates: [] };
  return /^\s*[{[]/.test(text) ? plain("json", "JSON, which does not say its type") : plain("other", "text");
}

function identifyMessage(bytes: Uint8Array): Identity {
  const model = decodeBinaryModel(bytes);
  if (model) {
    // Any list of pairs of strings passes for a graph, if its nodes have nothing but a name and an op.
    const isBare =
      "node" in model &&
      !model.versions &&
      !model.library &&
      model.node.every(({ attr }) => Object.keys(attr).length === 0);
    return {
      format: "binary",
      model,
      ...(isBare ? { type: null, candidates: [model.$typeName] } : { type: model.$typeName, candidates: [] }),
    };
  }
  const hlo = decodeHlo(bytes);
  return hlo
    ? { format: "binary", type: hlo.typeName, candidates: [], hlo: hlo.module }
    : { format: "binary", ...weigh([bytes]) };
}

/** `input` must already be inflated. */
export async function identify(input: Input, options: SourceOptions | undefined): Promise<Identity> {
  const maxBytes = maxBytesOf(options);
  const look = (size: number): Promise<Uint8Array> => peek(input, size, options?.signal);
  let head = await look(HEAD_BYTES);
  if (head.length === 0) return plain("empty", "an empty file");
  if (startsWithRecord(head)) {
    const first = payloadSize(windowOn(head).view, 0);
    if (first <= maxBytes) head = await look(first + FRAMING_BYTES + HEAD_BYTES);
    return { format: "tfrecord", ...weigh(sampleRecords(head)) };
  }
  const magic = describeByMagic(head);
  if (magic) return plain("other", magic);
  if (looksLikeText(head)) return identifyText(head);
  // The first header may be what is damaged. An archive that holds a record file has a long header of its own.
  const afterDamage = head.subarray(4, 8).filter(Boolean).length <= 1 ? sampleRecords(head) : [];
  if (afterDamage.length > 0) return { format: "tfrecord", ...weigh(afterDamage) };

  const frames = sampleFrames(head);
  const asStream: Identity = { format: "delimited", ...weigh(frames) };
  if (asStream.type) return asStream;
  const isWhole = head.length < HEAD_BYTES;
  if (isWhole && isCheckpointIndex(head)) return plain("other", "the index of a TensorFlow checkpoint");
  if (walks(head, (r) => skip(r, r.tag()))) {
    const bytes = await look(maxBytes + 1);
    if (bytes.length > maxBytes) return plain("other", `binary data of more than maxMessageBytes (${maxBytes})`);
    const asMessage = identifyMessage(bytes);
    if (asMessage.type || asMessage.candidates.length > 0) return asMessage;
  }
  return frames.length > 1 && asStream.candidates.length > 0
    ? asStream
    : plain("other", "binary data of no kind that tfproto knows");
}
