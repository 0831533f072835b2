// A TFRecord file is its records and nothing else. Each is, little-endian:
//   uint64 size | uint32 masked CRC of those 8 bytes | payload | uint32 masked CRC of the payload

import type { ChunkBuffer } from "../io/chunk-buffer.js";
import { maskedCrc } from "../io/crc32c/checksum.js";
import { type Compression, isGzip, isZlib } from "../io/zlib/inflate.js";
import { windowOn } from "../wire/bytes.js";

export const HEADER_BYTES = 12;
export const FRAMING_BYTES = 16;

export function isHeader(view: DataView, at: number): boolean {
  return maskedCrc(view, at, at + 8) === view.getInt32(at + 8, true);
}

/** Inexact only far above any limit on a record. */
export function payloadSize(view: DataView, at: number): number {
  const high = view.getUint32(at + 4, true);
  return high === 0 ? view.getUint32(at, true) : high * 2 ** 32 + view.getUint32(at, true);
}

export function isPayloadIntact(view: DataView, at: number, size: number): boolean {
  const end = at + HEADER_BYTES + size;
  return maskedCrc(view, at + HEADER_BYTES, end) === view.getInt32(end, true);
}

/** Fills in the framing around a payload that is already in place. */
export function frameRecord(view: DataView, at: number, size: number): void {
  const end = at + HEADER_BYTES + size;
  view.setUint32(at, size, true);
  view.setUint32(at + 4, 0, true);
  view.setInt32(at + 8, maskedCrc(view, at, at + 8), true);
  view.setInt32(end, maskedCrc(view, at + HEADER_BYTES, end), true);
}

export function startsWithRecord(head: Uint8Array): boolean {
  return head.length >= HEADER_BYTES && isHeader(windowOn(head).view, 0);
}

/** What follows zlib's header when TensorFlow flushes and closes a file with no records. */
const FLUSHED_EMPTY_ZLIB = [0x02, 0x0c, 0, 0, 0, 0, 1];

/** Goes by a file's first 12 bytes. A record's size can look like magic bytes, so a valid header wins. */
export function detectCompression(head: Uint8Array): Compression {
  if (startsWithRecord(head)) return "none";
  if (isGzip(head)) return "gzip";
  if (head.length < 8 || !isZlib(head)) return "none";
  // A damaged or cut header can start as zlib does, but it still has a size's four high zero bytes.
  const isFlushedAndEmpty = FLUSHED_EMPTY_ZLIB.every((byte, i) => head[2 + i] === byte);
  return isFlushedAndEmpty || head.subarray(4, 8).some((byte) => byte !== 0) ? "zlib" : "none";
}

/** Returns the size of the whole record at the buffer's position, or -1 if more bytes are needed. */
export type FindRecord = (buffer: ChunkBuffer, ended: boolean) => number;
