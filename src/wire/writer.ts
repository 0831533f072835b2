import { NO_BYTES, type Window, windowOn } from "./bytes.js";
import { EncodeError } from "./errors.js";
import { MAX_LENGTH, SLACK } from "./sizes.js";
import { NO_TAG, varintSize } from "./tags.js";

/** A 5-byte tag and a 10-byte varint. */
const TAG_AND_NUMBER = 15;

/** A growing output buffer. As in `Reader`, only the steps that every message needs are methods. */
export class Writer implements Window {
  bytes = NO_BYTES;
  /** Made by the first `reserve`. */
  declare view: DataView;
  pos = 0;
  /** Says whether map keys are sorted. */
  options: { deterministic?: boolean | undefined } | undefined;
  /** Where a message starts whose length nobody will read, so that it is not moved to make room for one. */
  bareStart = 0;
  /** The tag of the field being written, for errors. */
  field = 0;
  /** The failing field, built from the inside out as an error unwinds. */
  path = "";

  /** Makes room for `size` more bytes. It may replace `bytes` and `view`. */
  reserve(size: number): void {
    if (this.pos + size > this.bytes.length) grow(this, this.pos + size);
  }

  /** Stores a varint, given as the 32-bit halves of its value, in room already reserved. */
  varint(low: number, high: number): void {
    let { bytes, pos } = this;
    while (high | (low >>> 7)) {
      bytes[pos++] = low | 0x80;
      low = (low >>> 7) | (high << 25);
      high >>>= 7;
    }
    bytes[pos++] = low;
    this.pos = pos;
  }

  /** Writes a tag, unless it is `NO_TAG`, and reserves room for any one number after it. */
  tag(tag: number): void {
    this.reserve(TAG_AND_NUMBER);
    if (tag === NO_TAG) return;
    this.field = tag;
    if (tag < 0x80) this.bytes[this.pos++] = tag;
    else this.varint(tag, 0);
  }

  /** Starts a value whose length comes first, and leaves one byte for that. Returns what `close` needs. */
  open(tag: number): number {
    this.tag(tag);
    return ++this.pos;
  }

  /** Fills in the length. Moving the rarer long values is cheaper than measuring every one before writing it. */
  close(start: number): void {
    const length = this.pos - start;
    if (length < 0x80) this.bytes[start - 1] = length;
    else if (start !== this.bareStart) insertLength(this, start, length);
  }
}

function grow(w: Writer, length: number): void {
  if (length > MAX_LENGTH) {
    throw new EncodeError(`an output of ${length} bytes is over the limit of ${MAX_LENGTH}`, {
      code: "too-large",
    });
  }
  const bytes = new Uint8Array(Math.min(w.pos + length + SLACK, MAX_LENGTH));
  bytes.set(w.bytes);
  Object.assign(w, windowOn(bytes));
}

/** Moves a value along, to make room for a length of more than the one byte that was left for it. */
function insertLength(w: Writer, start: number, length: number): void {
  const extraBytes = varintSize(length) - 1;
  w.reserve(extraBytes);
  w.bytes.copyWithin(start + extraBytes, start, w.pos);
  w.pos = start - 1;
  w.varint(length, 0);
  w.pos += length;
}
