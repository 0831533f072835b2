import { HIGH, int64, words } from "./bits.js";
import { NO_BYTES } from "./bytes.js";
import { type Reader, readLength, readVarint, take } from "./reader.js";

export function readInt32<Value extends number = number>(r: Reader): Value {
  const byte = r.bytes[r.pos];
  if (byte < 0x80 && r.pos < r.end) {
    r.pos++;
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
  return BigInt.asUintN(64, readInt64(r));
}

export function readSint64(r: Reader): bigint {
  const zigzag = readUint64(r);
  return (zigzag >> 1n) ^ -(zigzag & 1n);
}

export function readSfixed32(r: Reader): number {
  return r.view.getInt32(take(r, 4), true);
}

export function readFixed32(r: Reader): number {
  return r.view.getUint32(take(r, 4), true);
}

export function readFloat(r: Reader): number {
  return r.view.getFloat32(take(r, 4), true);
}

export function readDouble(r: Reader): number {
  return r.view.getFloat64(take(r, 8), true);
}

export function readFixed64(r: Reader): bigint {
  return r.view.getBigUint64(take(r, 8), true);
}

export function readSfixed64(r: Reader): bigint {
  return r.view.getBigInt64(take(r, 8), true);
}

export function readBytes(r: Reader): Uint8Array {
  const start = take(r, readLength(r));
  return start === r.pos ? NO_BYTES : r.bytes.slice(start, r.pos);
}
