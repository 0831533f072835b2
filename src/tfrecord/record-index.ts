// The text index of NVIDIA DALI and vahidk/tfrecord: a line for each record, with its offset and size.

import { ChunkBuffer } from "../io/chunk-buffer.js";
import { maxBytesOf, tooLarge } from "../io/framing.js";
import { iterate, openInput, type SourceOptions } from "../io/input.js";
import { refuseLfsPointer } from "../io/lfs-pointer.js";
import { openRanges } from "../io/range.js";
import { type ByteSource, nameOf, type Sliceable } from "../io/source.js";
import { type Compression, peek } from "../io/zlib/inflate.js";
import { plural } from "../text/words.js";
import { windowOn } from "../wire/bytes.js";
import { DecodeError, describe, locate, refuse } from "../wire/errors.js";
import { copyPayload, records } from "./find-records.js";
import { detectCompression, FRAMING_BYTES, HEADER_BYTES, payloadSize, startsWithRecord } from "./layout.js";

/** Where one record lies in an uncompressed file. */
export interface IndexEntry {
  /** The offset of its header. */
  offset: number;
  /** Its size, the 16 framing bytes included. */
  size: number;
}

export type { Sliceable };

function notIndexable(compression: Compression): DecodeError {
  return new DecodeError("malformed", 0, `an index needs an uncompressed file, and this one is ${compression}`);
}

export async function* indexEntries(source: ByteSource, options?: SourceOptions): AsyncGenerator<IndexEntry> {
  const input = openInput(source);
  await refuseLfsPointer(input, options?.signal);
  const compression = detectCompression(await peek(input, HEADER_BYTES, options?.signal));
  if (compression !== "none") {
    await input.close();
    throw locate(notIndexable(compression), { file: input.file });
  }
  const entries = records(options, input.file, ({ offset }, start, end) => ({
    offset,
    size: end - start + FRAMING_BYTES,
  }));
  yield* iterate(() => [input, entries], options?.signal);
}

/** Lists every record of an uncompressed file, checking each. */
export async function buildIndex(source: ByteSource, options?: SourceOptions): Promise<IndexEntry[]> {
  const index: IndexEntry[] = [];
  for await (const entry of indexEntries(source, options)) index.push(entry);
  return index;
}

/** The text of an index file. */
export function formatIndex(index: readonly IndexEntry[]): string {
  return index.map(({ offset, size }) => `${offset} ${size}\n`).join("");
}

/** Reads the text of an index file. Blank lines, any line ending and a byte order mark are fine. */
export function parseIndex(text: string): IndexEntry[] {
  if (typeof text !== "string") throw new TypeError(`expected the text of an index, got ${describe(text)}`);
  const index: IndexEntry[] = [];
  for (const { 0: line, index: at } of text.matchAll(/[^\r\n]+/g)) {
    if (line.trim() === "") continue;
    const [, offset, size] = /^(\d+)\s+(\d+)$/.exec(line.trim())?.map(Number) ?? [];
    if (!Number.isSafeInteger(offset + size) || size < FRAMING_BYTES) {
      const before = text.slice(0, at);
      const expected = `expected "offset size", with a size of at least ${FRAMING_BYTES}`;
      const detail = `line ${before.split(/\r\n?|\n/).length} of the index: ${expected}, got ${JSON.stringify(line.slice(0, 40))}`;
      throw new DecodeError("malformed", new TextEncoder().encode(before).length, detail);
    }
    index.push({ offset, size });
  }
  return index;
}

/** The payload of the one record that `bytes` should be. */
function soleRecord(bytes: Uint8Array, { offset, size }: IndexEntry, options: SourceOptions | undefined): Uint8Array {
  const claimed = startsWithRecord(bytes) ? payloadSize(windowOn(bytes).view, 0) + FRAMING_BYTES : size;
  if (claimed !== size) {
    const code = claimed > size ? "truncated" : "malformed";
    throw new DecodeError(code, offset, `the index gives ${size} bytes for a record of ${claimed}`);
  }
  const buffer = new ChunkBuffer({ offset });
  buffer.feed(bytes);
  const payload = records(options, undefined, copyPayload).last(buffer);
  if (payload) return payload;
  throw new DecodeError("truncated", offset, "the file ends before this record");
}

/** Reads the payload of record `n`, counted from 0, and no other part of a sound file. */
export async function readRecordAt(
  file: Sliceable,
  index: readonly IndexEntry[],
  n: number,
  options?: SourceOptions,
): Promise<Uint8Array> {
  if (typeof file !== "object" || typeof file?.slice !== "function") {
    const expected = "a Blob, or an object with slice(start, end) (for a path, use readRecordAt from tfproto/node)";
    refuse(expected, file);
  }
  if (!Array.isArray(index)) refuse("an index, as buildIndex or parseIndex gives it", index);
  if (!Number.isInteger(n)) throw new RangeError(`a record's number must be a whole number, got ${describe(n)}`);
  if (!index[n]) throw new RangeError(`there is no record ${n}: the index has ${plural(index.length, "record")}`);
  const { offset, size } = index[n];
  const maxBytes = maxBytesOf(options);
  const where = { index: n, file: nameOf(file) };
  const payloadBytes = size - FRAMING_BYTES;
  if (payloadBytes > maxBytes) throw locate(tooLarge(offset, `a record of ${payloadBytes}`, maxBytes), where);
  const ranges = await openRanges(file, options);
  const bytes = await ranges.read(offset, offset + size);
  try {
    return soleRecord(bytes, index[n], options);
  } catch (error) {
    const compression = detectCompression(await ranges.read(0, HEADER_BYTES));
    throw locate(compression === "none" ? error : notIndexable(compression), where);
  }
}
