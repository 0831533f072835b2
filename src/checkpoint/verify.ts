// How each kind of tensor lies in a data file, and what its checksum covers.
import { crc32c, maskCrc } from "../io/crc32c.js";
import { swapBytes, swapIfBigEndian } from "../tensor/dtypes.js";
import { readLengths, splitStrings } from "../tensor/stored.js";
import { windowOn } from "../wire/bytes.js";
import { DecodeError } from "../wire/errors.js";
import { Reader } from "../wire/reader.js";
import type { Extent } from "./data-files.js";

/** A whole tensor, or one slice of it. */
export interface Piece extends Extent {
  /** How many elements it has. */
  readonly count: number;
  readonly checksum: number;
  readonly isBigEndian: boolean;
}

const CRC_BYTES = 4;

function damaged({ file, offset }: Piece, cause?: unknown): DecodeError {
  return new DecodeError("bad-checksum", offset, "its bytes do not match their checksum", { file, cause });
}

function verify(piece: Piece, crc: number): void {
  if (maskCrc(crc) !== piece.checksum) throw damaged(piece);
}

/** Numbers are raw, and the checksum covers them as they are stored. Gives them little-endian. */
export async function readNumbers(piece: Piece, itemSize: number): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await piece.read();
  verify(piece, crc32c(bytes));
  if (piece.isBigEndian) swapBytes(bytes, itemSize);
  return bytes;
}

/** Strings are their varint lengths, a CRC of those, and their contents. The checksum takes each length as a uint32. */
export async function readStrings(piece: Piece): Promise<Uint8Array[]> {
  const bytes = await piece.read();
  const head = readLengths(bytes, piece.count);
  if (!head || head.end + CRC_BYTES + head.total !== bytes.length) throw damaged(piece);
  const lengthBytes = new Uint8Array(head.lengths.slice().buffer);
  swapIfBigEndian(lengthBytes, 4);
  if (piece.isBigEndian) swapBytes(lengthBytes, 4);
  verify(piece, crc32c(bytes.subarray(head.end), crc32c(lengthBytes)));
  return splitStrings(bytes.subarray(head.end + CRC_BYTES), head.lengths);
}

/** Each variant is a varint length, a message and a CRC. The checksum takes each length as a uint64. */
export async function readVariants(piece: Piece): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await piece.read();
  const r = new Reader(windowOn(bytes), 0, bytes.length, 0);
  const wideLength = windowOn(new Uint8Array(8));
  let crc = 0;
  try {
    while (r.pos < r.end) {
      const length = r.length();
      wideLength.view.setBigUint64(0, BigInt(length), !piece.isBigEndian);
      crc = crc32c(bytes.subarray(r.take(length + CRC_BYTES), r.pos), crc32c(wideLength.bytes, crc));
    }
  } catch (cause) {
    throw damaged(piece, cause);
  }
  verify(piece, crc);
  return bytes;
}
