import { checkLimit } from "../wire/bytes.js";
import { DecodeError } from "../wire/errors.js";
import { MAX_LENGTH } from "../wire/sizes.js";
import type { ChunkBuffer } from "./chunk-buffer.js";

/** Cuts items out of a buffer. Readers of every kind, pushed or pulled, are built on one of these. */
export interface Framing<Item> {
  /** Takes the next item, or returns undefined after `has` returned false. */
  next(buffer: ChunkBuffer): Item | undefined;
  /** Takes the place of `next` once no more bytes will come. Throws if they end inside an item. */
  last(buffer: ChunkBuffer): Item | undefined;
}

/** The limit on one frame or record. */
export interface SizeOptions {
  /** The largest message, frame or record to accept, up to 2 GiB − 1. Default: 1 GiB. */
  maxMessageBytes?: number | undefined;
}

export function maxBytesOf(options: SizeOptions | undefined): number {
  return checkLimit("maxMessageBytes", options?.maxMessageBytes ?? 2 ** 30, MAX_LENGTH);
}

/** `sized` names the item and its size, as in "a record of 12". */
export function tooLarge(offset: number, sized: string, maxBytes: number, index?: number): DecodeError {
  const detail = `${sized} bytes exceeds maxMessageBytes (${maxBytes})`;
  return new DecodeError("too-large", offset, detail, { index });
}

/** The bytes as they come, at most `size` at a time. Each view is valid until the next is taken. */
export function chunksUpTo(size: number): Framing<Uint8Array> {
  return {
    next(buffer) {
      if (!buffer.has(1)) return undefined;
      const chunk = buffer.bytes.subarray(buffer.pos, Math.min(buffer.end, buffer.pos + size));
      buffer.pos += chunk.length;
      return chunk;
    },
    last: () => undefined,
  };
}

export const rawChunks: Framing<Uint8Array> = /*@__PURE__*/ chunksUpTo(Infinity);

/** All the remaining bytes as one item, which may be empty. */
export function allBytes(maxBytes: number): {
  next(buffer: ChunkBuffer): undefined;
  last(buffer: ChunkBuffer): Uint8Array;
} {
  return {
    next(buffer) {
      if (buffer.available > maxBytes)
        throw tooLarge(buffer.offset, `an input of at least ${buffer.available}`, maxBytes);
      buffer.has(maxBytes + 1);
      return undefined;
    },
    last(buffer) {
      return rawChunks.next(buffer) ?? new Uint8Array();
    },
  };
}
