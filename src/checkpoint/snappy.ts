/// <reference path="./snappyjs.d.ts" />
// A raw Snappy stream: the varint size of what it holds, and then elements, each a literal or a copy of earlier bytes.
import snappy from "snappyjs";
import { windowOn } from "../wire/bytes.js";
import { DecodeError } from "../wire/errors.js";
import { readUint64 } from "../wire/read-scalars.js";
import { Reader } from "../wire/reader.js";

/** By the two low bits of an element's tag, how many bytes a copy's offset takes. A literal has 0 there. */
const OFFSET_BYTES = [0, 1, 2, 4];
/** A literal that is longer has its length in the one to four bytes after its tag. */
const MAX_SHORT_LITERAL = 60;

/** Skips one element, and gives the number of bytes that it stands for. */
function skipElement(r: Reader): number {
  const tag = r.bytes[r.take(1)];
  const kind = tag & 3;
  let length = (tag >> 2) + 1;
  if (kind > 0) {
    r.take(OFFSET_BYTES[kind]);
    return kind === 1 ? ((tag >> 2) & 7) + 4 : length;
  }
  if (length > MAX_SHORT_LITERAL) {
    const lengthBytes = r.bytes.subarray(r.take(length - MAX_SHORT_LITERAL), r.pos);
    length = lengthBytes.reduceRight((high, byte) => high * 256 + byte, 0) + 1;
  }
  r.take(length);
  return length;
}

/** snappyjs trusts every length: it pads a short stream with zeros, and loops forever on a literal of 2 GiB or more. */
function checkedSize(packed: Uint8Array): number {
  const r = new Reader(windowOn(packed), 0, packed.length, 0);
  const claimed = Number(readUint64(r));
  let size = 0;
  while (r.pos < r.end) size += skipElement(r);
  if (size !== claimed) throw new Error(`it claims to hold ${claimed} bytes, and holds ${size}`);
  return size;
}

/** `spend` is told the size before any memory is taken for it. `offset` is where the block lies, for an error. */
export function unpackSnappy(packed: Uint8Array, offset: number, spend: (bytes: number) => void): Uint8Array {
  function orMalformed<Result>(step: () => Result): Result {
    try {
      return step();
    } catch (cause) {
      throw new DecodeError("malformed", offset, "a block of the index is not valid Snappy", { cause });
    }
  }
  const size = orMalformed(() => checkedSize(packed));
  spend(size);
  return orMalformed(() => snappy.uncompress(packed, size));
}
