// The way into and out of a codec: arguments are checked here, and errors get their field path.
import type { Message } from "@bufbuild/protobuf";
import { asBytes, checkLimit, copyBytes } from "../wire/bytes.js";
import { DecodeError, EncodeError } from "../wire/errors.js";
import { fail, newReader, type Reader } from "../wire/reader.js";
import { NO_TAG } from "../wire/tags.js";
import { newWriter, patchLength, reserve, type Writer } from "../wire/writer.js";
import { type AnyMessage, type Codec, checkMessage } from "./codec.js";

/** Options for decoding a message. */
export interface DecodeOptions {
  /** How many levels may lie below the root. Messages, map entries and groups each count. Default: 100. */
  recursionLimit?: number | undefined;
}

/** Options for encoding a message. */
export interface EncodeOptions {
  /** Writes map entries in key order, so that the bytes do not depend on how a map was filled. Default: false. */
  deterministic?: boolean | undefined;
}

export function recursionLimitOf(options: DecodeOptions | undefined): number {
  return checkLimit("recursionLimit", options?.recursionLimit ?? 100);
}

/** Reads the root message that lies between the reader's `pos` and `end`. */
export function readRoot<Shape extends Message>(codec: Codec<Shape>, r: Reader, target?: Shape): Shape {
  try {
    return codec.read(r, NO_TAG, target);
  } catch (error) {
    // Only a raised recursionLimit lets the call stack run out.
    if (error instanceof RangeError) fail(r, r.pos, "nesting is deeper than the call stack", "too-deep");
    if (!(error instanceof DecodeError)) throw error;
    const hint = r.base === 0 && r.bytes[0] === 0x1f && r.bytes[1] === 0x8b ? "the input looks gzipped: " : "";
    throw new DecodeError(error.code, error.offset, hint + error.detail, { path: codec.typeName + r.path });
  }
}

export function decode<Shape extends Message>(
  codec: Codec<Shape>,
  input: Uint8Array | ArrayBuffer,
  options?: DecodeOptions,
  target?: Shape,
): Shape {
  const bytes = asBytes(input);
  return readRoot(codec, newReader(bytes, 0, bytes.length, recursionLimitOf(options), 0, false), target);
}

/** Makes a decoder for the bodies of frames or records. `base` is the offset of `bytes` in the whole input. */
export function decodePayload<Shape extends Message>(
  codec: Codec<Shape>,
  options?: DecodeOptions,
  target?: Shape,
): (buffer: { bytes: Uint8Array; base: number }, start: number, end: number) => Shape {
  const recursionLimit = recursionLimitOf(options);
  return ({ bytes, base }, start, end) =>
    readRoot(codec, newReader(bytes, start, end, recursionLimit, base, true), target);
}

/** Appends a message. If it is refused, the writer is left as it was. */
export function writeRoot(codec: Codec, w: Writer, message: Message, withLength: boolean): void {
  checkMessage(codec, message);
  const before = w.pos;
  try {
    if (withLength) {
      reserve(w, 1);
      w.pos++;
    }
    codec.write(w, NO_TAG, message);
    if (withLength) patchLength(w, before + 1);
  } catch (error) {
    // A message that contains itself has a path as long as the call stack.
    const path = (codec.typeName + w.path).slice(0, 500);
    w.pos = before;
    w.path = "";
    throw new EncodeError(`${path}: ${(error as Error).message}`, { path });
  }
}

/** A larger buffer is dropped after use, so that one huge message does not pin its memory. */
const MAX_IDLE_BYTES = 1 << 22;
let idleWriter: Writer | undefined;

/** Encodes into a reused buffer, and gives it to `take`, which must not keep it. */
export function encodeWith<Result>(
  codec: Codec,
  message: AnyMessage,
  options: EncodeOptions | undefined,
  withLength: boolean,
  take: (bytes: Uint8Array, start: number, end: number) => Result,
): Result {
  const w = idleWriter ?? newWriter(1024);
  // A getter in the message could start another encoding.
  idleWriter = undefined;
  w.pos = 0;
  w.deterministic = options?.deterministic === true;
  writeRoot(codec, w, message, withLength);
  if (w.bytes.length <= MAX_IDLE_BYTES) idleWriter = w;
  return take(w.bytes, 0, w.pos);
}

export function encode(codec: Codec, message: Message, options?: EncodeOptions): Uint8Array<ArrayBuffer> {
  return encodeWith(codec, message, options, false, copyBytes);
}
