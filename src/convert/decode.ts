// Decodes one message of a file: in bounded memory, and also if a newer XLA wrote it.
import type { Message } from "@bufbuild/protobuf";
import { withNewerXla } from "../fit/newer-xla.js";
import { survey } from "../fit/survey.js";
import type { ChunkBuffer } from "../io/chunk-buffer.js";
import { decodeRange } from "../message/binary.js";
import type { MessageClass } from "../message/full-class.js";
import { codecOf } from "../message/mini-class.js";
import { checkDecodedSize, type DecodedSizeOptions, maxDecodedBytesOf } from "../wire/decoded-size.js";

/** No type comes near this many bytes of objects for each byte, so a small message needs no survey. */
const MAX_EXPANSION = 1 << 12;

export function mayExceedLimit(length: number, options: DecodedSizeOptions): boolean {
  return length * MAX_EXPANSION > maxDecodedBytesOf(options);
}

function checkSize(type: MessageClass, bytes: Uint8Array, options: DecodedSizeOptions, offset: number): void {
  checkDecodedSize(survey(codecOf(type), bytes).cost, options, offset);
}

/** Decodes a file that is one message. */
export function decodeFile(type: MessageClass, bytes: Uint8Array, options: DecodedSizeOptions): Message {
  if (mayExceedLimit(bytes.length, options)) checkSize(type, bytes, options, 0);
  return withNewerXla(type).fromBinary(bytes);
}

/** Decodes the body of each frame or record. */
export function bodyDecoder(
  type: MessageClass,
  options: DecodedSizeOptions,
): (buffer: ChunkBuffer, start: number, end: number) => Message {
  const codec = codecOf(type);
  const maxUnsurveyed = maxDecodedBytesOf(options) / MAX_EXPANSION;
  const newer = withNewerXla(type);
  return (buffer, start, end) => {
    if (end - start > maxUnsurveyed) checkSize(type, buffer.bytes.subarray(start, end), options, buffer.base + start);
    if (newer === type) return decodeRange(codec, buffer, start, end);
    try {
      return newer.fromBinary(buffer.bytes.subarray(start, end));
    } catch {
      // This fails too, with an offset that counts from the start of the file.
      return decodeRange(codec, buffer, start, end);
    }
  };
}
