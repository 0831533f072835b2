// CRC-32C (Castagnoli), with the mask that TensorFlow puts on it.
import { windowOn } from "../../wire/bytes.js";
import { FOLD_STEP_BYTES, FOLDED_BYTES, type Fold, loadFold, MAX_FOLD_BYTES } from "./fold.js";

const REFLECTED_POLYNOMIAL = 0x82f63b78;
const MASK_DELTA = 0xa282ead8;

/** Row `n`, of 256 entries, advances a byte past `n` more bytes. */
function makeTable(): Int32Array {
  const rows = new Int32Array(8 * 256);
  for (let byte = 0; byte < 256; byte++) {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ REFLECTED_POLYNOMIAL : crc >>> 1;
    rows[byte] = crc;
  }
  for (let i = 256; i < rows.length; i++) rows[i] = (rows[i - 256] >>> 8) ^ rows[rows[i - 256] & 0xff];
  return rows;
}

const table = /*@__PURE__*/ makeTable();

/** Runs a range through the CRC's register, which holds the inverse of the CRC so far, eight bytes a step. */
function advanceByTable(register: number, view: DataView, start: number, end: number): number {
  let crc = register;
  let at = start;
  for (const lastStep = end - 8; at <= lastStep; at += 8) {
    const low = view.getInt32(at, true) ^ crc;
    const high = view.getInt32(at + 4, true);
    crc =
      table[0x700 + (low & 0xff)] ^
      table[0x600 + ((low >>> 8) & 0xff)] ^
      table[0x500 + ((low >>> 16) & 0xff)] ^
      table[0x400 + (low >>> 24)] ^
      table[0x300 + (high & 0xff)] ^
      table[0x200 + ((high >>> 8) & 0xff)] ^
      table[0x100 + ((high >>> 16) & 0xff)] ^
      table[high >>> 24];
  }
  for (; at < end; at++) crc = table[(crc ^ view.getUint8(at)) & 0xff] ^ (crc >>> 8);
  return crc;
}

/** Folding leaves `FOLDED_BYTES` for the table, so it pays only on a longer range. */
const MIN_FOLD_BYTES = 2 * FOLDED_BYTES;

/** Undefined until a range is long enough to need it. */
let fold: Fold | null | undefined;

function advanceByFolding(register: number, view: DataView, start: number, end: number): number {
  if (fold === undefined) fold = loadFold();
  let crc = register;
  let at = start;
  while (fold && end - at >= MIN_FOLD_BYTES) {
    const size = Math.min(MAX_FOLD_BYTES, end - at - ((end - at) % FOLD_STEP_BYTES));
    const folded = fold(crc, new Uint8Array(view.buffer, view.byteOffset + at, size));
    crc = advanceByTable(0, folded, 0, FOLDED_BYTES);
    at += size;
  }
  return advanceByTable(crc, view, at, end);
}

function advance(register: number, view: DataView, start: number, end: number): number {
  if (end - start < MIN_FOLD_BYTES) return advanceByTable(register, view, start, end);
  return advanceByFolding(register, view, start, end);
}

/** The CRC of `bytes`, unsigned. To go on over several pieces, pass the CRC of those before as `previous`. */
export function crc32c(bytes: Uint8Array, previous = 0): number {
  return ~advance(~previous, windowOn(bytes).view, 0, bytes.length) >>> 0;
}

/** A CRC as TensorFlow stores it, unsigned. */
export function maskCrc(crc: number): number {
  return (((crc >>> 15) | (crc << 17)) + MASK_DELTA) >>> 0;
}

/** The masked CRC of a range, as a signed 32-bit value, which V8 keeps off the heap. */
export function maskedCrc(view: DataView, start: number, end: number): number {
  return maskCrc(~advance(-1, view, start, end)) | 0;
}
