// The way into and out of a codec: arguments are checked here, and errors get their field path.

import type { Message } from "@bufbuild/protobuf";
import { asBytes, checkLimit, type Window, windowOn } from "../wire/bytes.js";
import { type DecodedSizeOptions, maxDecodedBytesOf } from "../wire/decoded-size.js";
import { EncodeError, type EncodeErrorCode, locate } from "../wire/errors.js";
import { blameGzip } from "../wire/gzip-hint.js";
import { fail, Reader } from "../wire/reader.js";
import { borrow } from "../wire/scratch.js";
import { BODY_START, MAX_IDLE_BYTES, SMALL_INPUT } from "../wire/sizes.js";
import { NO_TAG } from "../wire/tags.js";
import { Writer } from "../wire/writer.js";
import { type Codec, checkMessage, type Decoder } from "./codec.js";

/** Options for decoding a message. */
export interface DecodeOptions extends DecodedSizeOptions {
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

/** Refuses a bad limit at once, for a reader that may never come to a message. */
export function checkDecodeOptions(options: DecodeOptions | undefined): void {
  recursionLimitOf(options);
  maxDecodedBytesOf(options);
}

/**
 * Decodes the message from `window.bytes[start]` to `end`. The window of a frame or a record has a `base`:
 * its offset in the whole input.
 */
export function decodeRange<Shape extends Message>(
  decoder: Decoder<Shape>,
  window: Window & { base?: number },
  start: number,
  end: number,
  options?: DecodeOptions,
  target?: Shape,
): Shape {
  const r = new Reader(window, start, end, recursionLimitOf(options), maxDecodedBytesOf(options));
  try {
    return decoder.read(r, target, end - start);
  } catch (error) {
    // Only a raised recursionLimit lets the call stack run out.
    if (error instanceof RangeError) {
      fail(r, r.pos, "the nesting is over the limit of the call stack", "too-deep", { cause: error });
    }
    throw locate(blameGzip(error, r.bytes, start, end), { path: decoder.typeName + r.path });
  }
}

/** The buffer that small inputs are copied to, unless a call is using it. */
let idleInput: Window | undefined;

export function decode<Shape extends Message>(
  decoder: Decoder<Shape>,
  input: Uint8Array | ArrayBuffer,
  options?: DecodeOptions,
  target?: Shape,
): Shape {
  const bytes = asBytes(input);
  const { length } = bytes;
  if (length > SMALL_INPUT) return decodeRange(decoder, windowOn(bytes), 0, length, options, target);
  const copy = idleInput ?? windowOn(new Uint8Array(SMALL_INPUT));
  // A setter in the target could start another decoding.
  idleInput = undefined;
  copy.bytes.set(bytes);
  const message = decodeRange(decoder, copy, 0, length, options, target);
  idleInput = copy;
  return message;
}

function encodeErrorCode(cause: unknown): EncodeErrorCode {
  if (cause instanceof EncodeError) return cause.code;
  // The call stack runs out on a message that contains itself.
  return cause instanceof RangeError ? "too-deep" : "invalid-value";
}

/** The error for a value that was refused at `fullPath`. */
export function encodeFailure(fullPath: string, cause: unknown): EncodeError {
  // A message that contains itself has a path as long as the call stack.
  const path = fullPath.slice(0, 400);
  return new EncodeError(`${path}: ${(cause as Error).message}`, { code: encodeErrorCode(cause), path, cause });
}

/** Appends a message after its length. */
export function writeFrame(codec: Codec, w: Writer, message: Message, options: EncodeOptions | undefined): void {
  checkMessage(codec, message);
  w.options = options;
  try {
    codec.write(w, NO_TAG, message);
  } catch (error) {
    throw encodeFailure(codec.typeName + w.path, error);
  }
}

let idleWriter: Writer | undefined;

/** Encodes a frame into a buffer that the next call reuses. With `BODY_START`, only the message after it is valid. */
export function encodeFrame(codec: Codec, message: Message, options: EncodeOptions | undefined, bareStart = 0): Writer {
  const w = idleWriter ?? new Writer();
  // A getter in the message could start another encoding.
  idleWriter = undefined;
  w.pos = 0;
  w.bareStart = bareStart;
  writeFrame(codec, w, message, options);
  if (w.pos <= MAX_IDLE_BYTES) idleWriter = w;
  return w;
}

export function encode(codec: Codec, message: Message, options?: EncodeOptions): Uint8Array<ArrayBuffer> {
  return new Uint8Array(borrow(encodeFrame(codec, message, options, BODY_START), BODY_START));
}
