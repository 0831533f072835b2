// How each kind of tensor lies in a data file, and what its checksum covers.
import { DataType } from "../gen/tensorflow/core/framework/types_decode.js";
import { crc32c, maskCrc } from "../io/crc32c/checksum.js";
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
function verifyStrings(piece: Piece, bytes: Uint8Array): { lengths: Uint32Array; contents: Uint8Array } {
  const head = readLengths(bytes, piece.count);
  if (!head || head.end + CRC_BYTES + head.total !== bytes.length) throw damaged(piece);
  const lengthBytes = new Uint8Array(head.lengths.slice().buffer);
  swapIfBigEndian(lengthBytes, 4);
  if (piece.isBigEndian) swapBytes(lengthBytes, 4);
  verify(piece, crc32c(bytes.subarray(head.end), crc32c(lengthBytes)));
  return { lengths: head.lengths, contents: bytes.subarray(head.end + CRC_BYTES) };
}

export async function readStrings(piece: Piece): Promise<Uint8Array[]> {
  const { contents, lengths } = verifyStrings(piece, await piece.read());
  return splitStrings(contents, lengths);
}

/** Each variant is a varint length, a message and a CRC. The checksum takes each length as a uint64. */
function verifyVariants(piece: Piece, bytes: Uint8Array): void {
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
}

/** The stored bytes of a piece that holds no numbers that we know. */
export async function readOpaque(piece: Piece, dtype: DataType): Promise<Uint8Array> {
  const bytes = await piece.read();
  if (dtype === DataType.DT_STRING) verifyStrings(piece, bytes);
  else if (dtype === DataType.DT_VARIANT) verifyVariants(piece, bytes);
  else verify(piece, crc32c(bytes));
  return bytes;
}
