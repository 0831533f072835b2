import { float32, float64, HIGH, int64, LOW, uint64, words } from "./bits.js";
import { copyBytes, NO_BYTES } from "./bytes.js";
import { type Reader, readLength, readVarint, take } from "./reader.js";

export function readInt32<Value extends number = number>(r: Reader): Value {
  const pos = r.pos;
  const byte = r.bytes[pos];
  if (byte < 0x80 && pos < r.end) {
    r.pos = pos + 1;
    return byte as Value;
  }
  return readVarint(r) as Value;
}

export function readUint32(r: Reader): number {
  return readInt32(r) >>> 0;
}

export function readSint32(r: Reader): number {
  const zigzag = readInt32(r);
  return (zigzag >>> 1) ^ -(zigzag & 1);
}

export function readBool(r: Reader): boolean {
  return (readVarint(r) | words[HIGH]) !== 0;
}

export function readInt64(r: Reader): bigint {
  readVarint(r);
  return int64[0];
}

export function readUint64(r: Reader): bigint {
  readVarint(r);
  return uint64[0];
}

export function readSint64(r: Reader): bigint {
  const zigzag = readUint64(r);
  return (zigzag >> 1n) ^ -(zigzag & 1n);
}

/** The little-endian, signed 32-bit value at `at`. */
export function wordAt(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
}

export function readSfixed32(r: Reader): number {
  return wordAt(r.bytes, take(r, 4));
}

export function readFixed32(r: Reader): number {
  return readSfixed32(r) >>> 0;
}

export function readFloat(r: Reader): number {
  words[0] = readSfixed32(r);
  return float32[0];
}

function readWords(r: Reader): void {
  const at = take(r, 8);
  words[LOW] = wordAt(r.bytes, at);
  words[HIGH] = wordAt(r.bytes, at + 4);
}

export function readDouble(r: Reader): number {
  readWords(r);
  return float64[0];
}

export function readFixed64(r: Reader): bigint {
  readWords(r);
  return uint64[0];
}

export function readSfixed64(r: Reader): bigint {
  readWords(r);
  return int64[0];
}

export function readBytes(r: Reader): Uint8Array {
  const length = readLength(r);
  const start = r.pos;
  r.pos = start + length;
  return length === 0 ? NO_BYTES : copyBytes(r.bytes, start, start + length);
}
