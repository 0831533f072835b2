// Says what an input is by looking ahead, and leaves all of it unread.
import { startOf } from "../fit/fit.js";
import { maxBytesOf } from "../io/framing.js";
import type { Input, SourceOptions } from "../io/input.js";
import { peek } from "../io/zlib/inflate.js";
import { isCheckpointDataName } from "../names/checkpoints.js";
import { looksLikeText } from "../text/decode.js";
import { FRAMING_BYTES, HEADER_BYTES, payloadSize, startsWithRecord } from "../tfrecord/layout.js";
import { windowOn } from "../wire/bytes.js";
import { type Judgement, judge, type Match, matchesOf } from "./judge.js";
import { type FileKind, KINDS } from "./kinds/registry.js";
import { type Look, sampleFrames, sampleRecords } from "./samples.js";

/** How a file's content is laid out. `other` is anything that holds no message that can be read. */
export type Format = "tfrecord" | "delimited" | "binary" | "text" | "json" | "empty" | "other";

export interface Identity {
  readonly kind: FileKind;
  readonly format: Format;
  readonly type: string | null;
  readonly candidates: string[];
  readonly description: string;
  readonly known?: Match["known"] | undefined;
}

const HEAD_BYTES = 1 << 16;
/** How far past damage to look for a record, in a file that starts like a shard, and in one that does not. */
const SHARD_SCAN_BYTES = 1 << 26;
const BLIND_SCAN_BYTES = 1 << 22;

const CONTENTS: Partial<Record<Format, string>> = { tfrecord: "records", delimited: "length-delimited messages" };

function plain(kind: FileKind, format: Format, description: string): Identity {
  return { kind, format, type: null, candidates: [], description };
}

function judged(format: Format, { match, candidates }: Judgement): Identity {
  const contents = CONTENTS[format] ?? "a message";
  if (!match) {
    const description = `${contents} of ${format === "tfrecord" ? "unknown" : "uncertain"} type`;
    return { ...plain("unknown", format, description), candidates };
  }
  const { kind, known } = match;
  return { ...plain(kind.name, format, known.description ?? contents), type: known.type.typeName, known };
}

function isJson(text: string): boolean {
  return /^\s*[{[]/.test(text);
}

function identifyByBytes(head: Uint8Array): Identity | undefined {
  for (const kind of KINDS) {
    const description = kind.describeBytes?.(head, head.length < HEAD_BYTES);
    if (!description) continue;
    return plain(
      kind.name,
      looksLikeText(head) && isJson(new TextDecoder().decode(head)) ? "json" : "other",
      description,
    );
  }
  return undefined;
}

function identifyText(text: string): Identity {
  const format = isJson(text) ? "json" : "text";
  for (const match of KINDS.flatMap(matchesOf)) {
    const answer = match.known.matchText?.(text);
    if (!answer) continue;
    const identity = judged(format, { match, candidates: [] });
    return answer === true ? identity : { ...identity, description: answer };
  }
  return format === "json"
    ? plain("unknown", "json", "JSON, which does not say its type")
    : plain("text", "other", "text");
}

/** What the first payload shows, whatever the state of its header and checksum. */
function judgeFirstPayload(head: Uint8Array): Judgement {
  const payload = head.subarray(HEADER_BYTES, HEADER_BYTES + payloadSize(windowOn(head).view, 0));
  return { match: judge([startOf(payload)]).match, candidates: [] };
}

async function identifyRecords(head: Uint8Array, look: Look, maxBytes: number): Promise<Identity> {
  const firstSize = payloadSize(windowOn(head).view, 0);
  const afterFirst = firstSize <= maxBytes ? firstSize + FRAMING_BYTES : 0;
  const samples = await sampleRecords(look, afterFirst + HEAD_BYTES, afterFirst + SHARD_SCAN_BYTES);
  return judged("tfrecord", samples.length > 0 ? judge(samples) : judgeFirstPayload(head));
}

/** A shard whose first header is damaged is known by a later record, or by its first payload. */
async function identifyDamagedShard(head: Uint8Array, look: Look): Promise<Identity | undefined> {
  if (head.length < FRAMING_BYTES) return undefined;
  const first = judgeFirstPayload(head);
  // A record's size has four high zero bytes, of which the damage may have changed one.
  const hasSize = head.subarray(4, 8).filter(Boolean).length <= 1 && head.some(Boolean);
  const startsLikeShard = hasSize || first.match?.known.summarizeRows !== undefined;
  const samples = await sampleRecords(look, HEAD_BYTES, startsLikeShard ? SHARD_SCAN_BYTES : BLIND_SCAN_BYTES);
  if (samples.length > 0) return judged("tfrecord", judge(samples));
  return startsLikeShard && first.match ? judged("tfrecord", first) : undefined;
}

async function judgeMessage(head: Uint8Array, look: Look, maxBytes: number): Promise<Judgement> {
  const isPartial = head.length === HEAD_BYTES;
  const byHead = judge([{ bytes: head, isPartial }]);
  if (!byHead.match || !isPartial) return byHead;
  // A later field may tell a kind's types apart. Only a file that is surely of the kind is looked at whole.
  const byWhole = judge([{ bytes: await look(maxBytes) }], [byHead.match.kind]);
  return byWhole.match ? byWhole : byHead;
}

async function identifyBinary(head: Uint8Array, look: Look, maxBytes: number): Promise<Identity> {
  const frames = sampleFrames(head);
  const asStream = judge(frames);
  if (asStream.match) return judged("delimited", asStream);
  const asMessage = await judgeMessage(head, look, maxBytes);
  if (asMessage.match || asMessage.candidates.length > 0) return judged("binary", asMessage);
  for (const sample of [{ bytes: head, isPartial: true }, startOf(head)]) {
    const asDamaged = judge([sample]);
    if (asDamaged.match) return judged("binary", asDamaged);
  }
  const asShard = await identifyDamagedShard(head, look);
  if (asShard) return asShard;
  if (frames.length > 1 && asStream.candidates.length > 0) return judged("delimited", asStream);
  return plain("unknown", "other", "binary data of no kind that tfproto knows");
}

async function identifyContent(input: Input, options: SourceOptions | undefined): Promise<Identity> {
  const maxBytes = maxBytesOf(options);
  const look: Look = (size) => peek(input, size, options?.signal);
  // A copy, which looking further leaves as it is.
  const head = new Uint8Array(await look(HEAD_BYTES));
  if (head.length === 0) return plain("empty", "empty", "an empty file");
  if (startsWithRecord(head)) return identifyRecords(head, look, maxBytes);
  const byBytes = identifyByBytes(head);
  if (byBytes) return byBytes;
  return looksLikeText(head) ? identifyText(new TextDecoder().decode(head)) : identifyBinary(head, look, maxBytes);
}

/** `input` must already be inflated. */
export async function identify(input: Input, options: SourceOptions | undefined): Promise<Identity> {
  const found = await identifyContent(input, options);
  // Tensors' bytes have no mark, and may look like anything by chance. So this one kind is known by its name.
  const isEvident =
    found.format === "tfrecord" || found.kind === "foreign" || (found.format === "delimited" && found.type);
  if (isEvident || !isCheckpointDataName(input.file ?? "")) return found;
  return plain(
    "checkpoint-data",
    "other",
    "a data file of a TensorFlow checkpoint, whose .index file lists the tensors in it",
  );
}
