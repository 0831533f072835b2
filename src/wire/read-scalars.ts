import { fromWords } from "./bits.js";
import { copyBytes } from "./bytes.js";
import { BYTES_COST } from "./decoded-size.js";
import { type Reader, varintHighWord } from "./reader.js";
import { borrow } from "./scratch.js";
import { TINY_RUN } from "./sizes.js";

export function readInt32<Value extends number = number>(r: Reader): Value {
  const byte = r.bytes[r.pos];
  if (byte < 0x80 && r.pos < r.end) {
    r.pos++;
    return byte as Value;
  }
  return r.varint() as Value;
}

export function readUint32(r: Reader): number {
  return readInt32(r) >>> 0;
}

export function readSint32(r: Reader): number {
  const zigzag = readInt32(r);
  return (zigzag >>> 1) ^ -(zigzag & 1);
}

export function readBool(r: Reader): boolean {
  const start = r.pos;
  return r.varint() !== 0 || varintHighWord(r.bytes, start, r.pos) !== 0;
}

export function readInt64(r: Reader): bigint {
  const start = r.pos;
  const low = r.varint();
  const high = varintHighWord(r.bytes, start, r.pos);
  return high ? fromWords(low, high) : BigInt(low >>> 0);
}

export function readUint64(r: Reader): bigint {
  return BigInt.asUintN(64, readInt64(r));
}

export function readSint64(r: Reader): bigint {
  const zigzag = readUint64(r);
  return (zigzag >> 1n) ^ -(zigzag & 1n);
}

export function readSfixed32(r: Reader): number {
  return r.view.getInt32(r.take(4), true);
}

export function readFixed32(r: Reader): number {
  return r.view.getUint32(r.take(4), true);
}

export function readFloat(r: Reader): number {
  return r.view.getFloat32(r.take(4), true);
}

export function readDouble(r: Reader): number {
  return r.view.getFloat64(r.take(8), true);
}

export function readFixed64(r: Reader): bigint {
  return r.view.getBigUint64(r.take(8), true);
}

export function readSfixed64(r: Reader): bigint {
  return r.view.getBigInt64(r.take(8), true);
}

export function readBytes(r: Reader): Uint8Array {
  r.charge(BYTES_COST);
  const length = r.length();
  const start = r.take(length);
  if (length > TINY_RUN) return copyBytes(borrow(r, start));
  const { bytes } = r;
  const copy = new Uint8Array(length);
  for (let i = 0; i < length; i++) copy[i] = bytes[start + i];
  return copy;
}
