// Length-delimited framing: a varint that gives the size of the message, then the message.
import type { Message } from "@bufbuild/protobuf";
import type { ChunkBuffer } from "../io/chunk-buffer.js";
import { type Framing, maxBytesOf, type SizeOptions, tooLarge } from "../io/framing.js";
import { checkDecodeOptions, type DecodeOptions, decodeRange } from "../message/binary.js";
import type { Decoder } from "../message/codec.js";
import { DecodeError, locate } from "../wire/errors.js";
import { blameGzip } from "../wire/gzip-hint.js";

/** Options for decoding frames. */
export interface FrameOptions extends DecodeOptions, SizeOptions {}

export function truncatedFrame({ offset, index, bytes, pos, end }: ChunkBuffer): unknown {
  return blameGzip(new DecodeError("truncated", offset, "the input ends inside a frame", { index }), bytes, pos, end);
}

/** `take` makes an item of the body from `buffer.bytes[start]` to `end`, which it must not keep. */
export function frames<Item>(
  options: SizeOptions | undefined,
  take: (buffer: ChunkBuffer, start: number, end: number) => Item,
): Framing<Item> {
  const maxBytes = maxBytesOf(options);
  return {
    next(buffer) {
      // Summed as a float, so that no high bit of the prefix is lost.
      let size = 0;
      let prefix = 0;
      for (let scale = 1, byte = 0x80; byte >= 0x80; scale *= 0x80) {
        if (prefix === 10) {
          throw new DecodeError("malformed", buffer.offset, "a varint is over the limit of 10 bytes", {
            index: buffer.index,
          });
        }
        if (!buffer.has(prefix + 1)) return undefined;
        byte = buffer.bytes[buffer.pos + prefix++];
        size += (byte & 0x7f) * scale;
      }
      if (size > maxBytes) throw tooLarge(buffer.offset, `a frame of ${size}`, maxBytes, buffer.index);
      if (!buffer.has(prefix + size)) return undefined;
      const start = buffer.pos + prefix;
      buffer.pos = start + (size | 0);
      const index = buffer.index++;
      try {
        return take(buffer, start, buffer.pos);
      } catch (error) {
        throw locate(blameGzip(error, buffer.bytes, start - prefix, buffer.pos), { index });
      }
    },
    last(buffer) {
      if (buffer.available > 0) throw truncatedFrame(buffer);
      return undefined;
    },
  };
}

export function messageFrames<Shape extends Message>(
  decoder: Decoder<Shape>,
  options: FrameOptions | undefined,
): Framing<Shape> {
  checkDecodeOptions(options);
  return frames(options, (buffer, start, end) => decodeRange(decoder, buffer, start, end, options));
}
