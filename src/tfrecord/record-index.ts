// The text index of NVIDIA DALI and vahidk/tfrecord: a line for each record, with its offset and size.
import { peek } from "../io/inflate.js";
import { iterate, openInput, type SourceOptions } from "../io/input.js";
import { type ByteSource, nameOf, type Sliceable } from "../io/source.js";
import { DecodeError, describe } from "../wire/errors.js";
import { copyPayload, records } from "./find-records.js";
import { detectCompression, FRAMING_BYTES, HEADER_BYTES } from "./layout.js";

/** Where one record lies in an uncompressed file. */
export interface IndexEntry {
  /** The offset of its header. */
  offset: number;
  /** Its size, the 16 framing bytes included. */
  size: number;
}

export type { Sliceable };

export async function* indexEntries(source: ByteSource, options?: SourceOptions): AsyncGenerator<IndexEntry> {
  const input = openInput(source);
  const compression = detectCompression(await peek(input, HEADER_BYTES, options?.signal));
  if (compression !== "none") {
    await input.close();
    const detail = `an index needs an uncompressed file, and this one is ${compression}`;
    throw new DecodeError("malformed", 0, detail, { file: input.file });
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

/** Reads the payload of record `n`, counted from 0, and no other part of the file. */
export async function readRecordAt(
  file: Sliceable,
  index: readonly IndexEntry[],
  n: number,
  options?: SourceOptions,
): Promise<Uint8Array> {
  if (typeof file !== "object" || typeof file?.slice !== "function") {
    throw new TypeError(`expected a Blob (for a path, use readRecordAt from tfproto/node), got ${describe(file)}`);
  }
  if (!Number.isInteger(n) || !index[n]) throw new RangeError(`there is no record ${n}: the index has ${index.length}`);
  const { offset, size } = index[n];
  const name = nameOf(file as ByteSource);
  const part = file.slice(offset, offset + size);
  const input = openInput(name === undefined ? part : { name, source: part }, { offset, index: n });
  const payloads = records(options, name, copyPayload);
  const { value } = await input.read(payloads, options?.signal);
  await input.close();
  const where = { index: n, file: name };
  if (!value) throw new DecodeError("truncated", offset, "the file ends before this record", where);
  if (value.length + FRAMING_BYTES === size) return value;
  throw new DecodeError(
    "malformed",
    offset,
    `the index gives ${size} bytes for a record of ${value.length + FRAMING_BYTES}`,
    where,
  );
}
