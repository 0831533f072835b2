// The sorted table of keys and values that a checkpoint's index is.
//
//   file:   data blocks | metaindex block | index block | footer
//   footer: metaindex handle | index handle | zeros up to byte 40 | magic number
//   handle: varint offset | varint size
//   block:  rows | uint32 restart offsets | uint32 count of those; then, beyond `size`: type | masked CRC-32C
//   row:    varint bytes shared with the last key | varint new key bytes | varint value size | new key bytes | value
//
// Each value of the index block is the handle of a data block.

import { crc32c, maskCrc } from "../io/crc32c/checksum.js";
import { describeForeign } from "../io/foreign.js";
import { windowOn } from "../wire/bytes.js";
import { DecodeError } from "../wire/errors.js";
import { readUint64 } from "../wire/read-scalars.js";
import { Reader } from "../wire/reader.js";

export interface Row {
  /** One character for each byte, since a key need not be UTF-8. */
  readonly key: string;
  readonly value: Uint8Array;
}

/** Is told of memory before it is used, and throws when that is too much. */
export type Spend = (bytes: number) => void;

export const MAGIC = [0x57, 0xfb, 0x80, 0x8b, 0x24, 0x75, 0x47, 0xdb];
const FOOTER_BYTES = 48;
const TRAILER_BYTES = 5;
const RAW = 0;
const SNAPPY = 1;
/** What is built from a row: a few objects, and for each two bytes of its value perhaps one more. */
const ROW_OVERHEAD = 256;
const VALUE_EXPANSION = 32;

export function endsWithMagic(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, i) => bytes[bytes.length - MAGIC.length + i] === byte);
}

/** Bytes as a `Row`'s key spells them. */
export function asKey(bytes: Iterable<number>): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

/** `offset` is the place in the file that errors count from. */
function readerOn(bytes: Uint8Array, offset: number): Reader {
  return new Reader({ ...windowOn(bytes), base: offset }, 0, bytes.length, 0);
}

function readSize(r: Reader): number {
  return Number(readUint64(r));
}

function readSpan(r: Reader, length: number): Uint8Array {
  return r.bytes.subarray(r.take(length), r.pos);
}

function rowsIn(block: Uint8Array, offset: number, spend: Spend): Row[] {
  const r = readerOn(block, offset);
  const restarts = block.length < 4 ? 0 : r.view.getUint32(block.length - 4, true);
  r.end -= 4 * (restarts + 1);
  if (r.end < 0) throw new DecodeError("malformed", offset, "a block of the index is shorter than it claims");
  const rows: Row[] = [];
  for (let key = ""; r.pos < r.end; ) {
    const shared = readSize(r);
    const added = readSize(r);
    const valueSize = readSize(r);
    if (shared > key.length) {
      throw new DecodeError("malformed", offset, `a key shares ${shared} bytes with one of ${key.length}`);
    }
    const ending = readSpan(r, added);
    const value = readSpan(r, valueSize);
    spend(ROW_OVERHEAD + 2 * shared + VALUE_EXPANSION * (added + valueSize));
    key = key.slice(0, shared) + asKey(ending);
    rows.push({ key, value });
  }
  return rows;
}

async function readBlock(file: Uint8Array, handle: Reader, spend: Spend): Promise<Row[]> {
  const offset = readSize(handle);
  const end = offset + readSize(handle);
  if (end + TRAILER_BYTES > file.length - FOOTER_BYTES) {
    throw new DecodeError(
      "malformed",
      handle.base ?? 0,
      `the index of ${file.length} bytes claims a block up to byte ${end}`,
    );
  }
  spend(end - offset);
  if (maskCrc(crc32c(file.subarray(offset, end + 1))) !== windowOn(file).view.getUint32(end + 1, true)) {
    throw new DecodeError("bad-checksum", offset, "a block of the index does not match its checksum");
  }
  const type = file[end];
  if (type !== RAW && type !== SNAPPY) {
    throw new DecodeError("malformed", end, `a block of the index has the unknown compression ${type}`);
  }
  const stored = file.subarray(offset, end);
  const block = type === RAW ? stored : (await import("./snappy.js")).unpackSnappy(stored, offset, spend);
  return rowsIn(block, offset, spend);
}

/** Every row of a table, in the order of their keys. */
export async function readTable(file: Uint8Array, spend: Spend): Promise<Row[]> {
  const footerAt = file.length - FOOTER_BYTES;
  if (footerAt < 0 || !endsWithMagic(file)) {
    const foreign = describeForeign(file);
    if (foreign) throw new DecodeError("malformed", 0, `this is ${foreign}`);
    const detail = "the file does not end as a checkpoint's index does, so it is cut short or is something else";
    throw new DecodeError("truncated", file.length, detail);
  }
  const footer = readerOn(file.subarray(footerAt), footerAt);
  // The metaindex block is always empty, so its handle is skipped.
  readSize(footer);
  readSize(footer);
  const blocks: Row[][] = [];
  for (const { value } of await readBlock(file, footer, spend)) {
    blocks.push(await readBlock(file, readerOn(value, footerAt), spend));
  }
  return blocks.flat();
}
