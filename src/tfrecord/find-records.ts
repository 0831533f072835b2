import type { Message } from "@bufbuild/protobuf";
import type { ChunkBuffer } from "../io/chunk-buffer.js";
import { describeForeign } from "../io/foreign.js";
import { type Framing, maxBytesOf, type SizeOptions, tooLarge } from "../io/framing.js";
import { type WarningOptions, warn } from "../io/warning.js";
import { checkDecodeOptions, type DecodeOptions, decodeRange } from "../message/binary.js";
import { type DecodeClass, decoderOf } from "../message/decode-class.js";
import { plural } from "../text/words.js";
import { copyBytes } from "../wire/bytes.js";
import { DecodeError, locate } from "../wire/errors.js";
import {
  detectCompression,
  type FindRecord,
  FRAMING_BYTES,
  HEADER_BYTES,
  isHeader,
  isPayloadIntact,
  payloadSize,
} from "./layout.js";
import { recoveringFinder } from "./recover.js";

/** Options for cutting records out of bytes. */
export interface RecordOptions extends SizeOptions, WarningOptions {
  /** Whether to check each payload's checksum. A header's is always checked. Default: true. */
  verify?: boolean | undefined;
  /** Goes on from the next valid record after damage, and gives each skipped range to `onWarning`. Default: false. */
  recover?: boolean | undefined;
}

/** Makes an item of the payload from `buffer.bytes[start]` to `end`, which it must not keep. Undefined skips it. */
export type TakePayload<Item> = (buffer: ChunkBuffer, start: number, end: number) => Item | undefined;

/** `slice` would fill the new array with zeros first. */
export const copyPayload: TakePayload<Uint8Array> = ({ bytes }, start, end) => copyBytes(bytes.subarray(start, end));

export function decodePayload<Shape extends Message>(
  type: DecodeClass<Shape>,
  options?: DecodeOptions,
): (...range: Parameters<TakePayload<Shape>>) => Shape {
  const decoder = decoderOf(type);
  checkDecodeOptions(options);
  return (buffer, start, end) => decodeRange(decoder, buffer, start, end, options);
}

function likelyCause(header: Uint8Array, offset: number): string | undefined {
  const compression = detectCompression(header);
  // Damage in the middle of a file can pass for zlib's short header, but hardly for gzip's.
  if (offset > 0) return compression === "gzip" ? "a gzip file seems to have been appended here" : undefined;
  const other = compression === "none" ? describeForeign(header) : compression;
  return other ? `the file looks like ${other}` : "this may not be a TFRecord file";
}

function badHeader({ offset, index, bytes, pos }: ChunkBuffer): DecodeError {
  const cause = likelyCause(bytes.subarray(pos, pos + HEADER_BYTES), offset);
  const detail = `a record's length checksum is wrong${cause ? `: ${cause}` : ""}`;
  return new DecodeError("bad-checksum", offset, detail, { index });
}

function strictFinder(maxBytes: number, verify: boolean): FindRecord {
  const needMore = ({ offset, available, index }: ChunkBuffer, ended: boolean): number => {
    if (ended && available > 0)
      throw new DecodeError("truncated", offset, `the input ends ${plural(available, "byte")} into a record`, {
        index,
      });
    return -1;
  };
  return (buffer, ended) => {
    if (!buffer.has(HEADER_BYTES)) return needMore(buffer, ended);
    const { view } = buffer;
    if (!isHeader(view, buffer.pos)) throw badHeader(buffer);
    const size = payloadSize(view, buffer.pos);
    if (size > maxBytes) throw tooLarge(buffer.offset, `a record of ${size}`, maxBytes, buffer.index);
    if (!buffer.has(size + FRAMING_BYTES)) return needMore(buffer, ended);
    if (verify && !isPayloadIntact(buffer.view, buffer.pos, size)) {
      throw new DecodeError("bad-checksum", buffer.offset, "a record's payload checksum is wrong", {
        index: buffer.index,
      });
    }
    return size + FRAMING_BYTES;
  };
}

export function records<Item>(
  options: RecordOptions | undefined,
  file: string | undefined,
  take: TakePayload<Item>,
): Framing<Item> {
  const maxBytes = maxBytesOf(options);
  const find = options?.recover
    ? recoveringFinder(maxBytes, (warning) => warn(options, { ...warning, file }))
    : strictFinder(maxBytes, options?.verify !== false);
  const next = (buffer: ChunkBuffer, ended = false): Item | undefined => {
    for (let whole = find(buffer, ended); whole >= 0; whole = find(buffer, ended)) {
      const start = buffer.pos + HEADER_BYTES;
      let item: Item | undefined;
      try {
        item = take(buffer, start, start + whole - FRAMING_BYTES);
      } catch (error) {
        throw locate(error, { index: buffer.index });
      }
      buffer.pos += whole;
      buffer.index++;
      if (item !== undefined) return item;
    }
    return undefined;
  };
  return { next, last: (buffer) => next(buffer, true) };
}
