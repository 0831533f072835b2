import { type FileHandle, open, stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { type HasOwnRanges, ownRanges, type RangeReader } from "../io/range.js";
import type { ByteSource, NamedSource } from "../io/source.js";
import { describe } from "../wire/errors.js";

/** A file on disk. It is opened afresh by each reader, and closed when that reader stops. */
export interface FileSource extends NamedSource, AsyncIterable<Uint8Array> {
  readonly path: string;
  /** A source of the bytes from `start` up to `end`. */
  slice(start: number, end: number): ByteSource;
}

/** A larger read gains little, and keeps a stream's first record waiting. */
const CHUNK_BYTES = 1 << 18;

/** Node refuses a single read of 2 GiB or more. */
const MAX_READ_BYTES = 1 << 30;

/** Reads once, and gives the count. Node names the path when opening fails, but not when reading does. */
async function readInto(file: FileHandle, path: string, target: Uint8Array, position: number | null): Promise<number> {
  try {
    return (await file.read(target, 0, Math.min(target.length, MAX_READ_BYTES), position)).bytesRead;
  } catch (error) {
    throw Object.assign(error as Error, { path, message: `${(error as Error).message} '${path}'` });
  }
}

async function readRange(path: string, start: number, end: number): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(end - start);
  const file = await open(path);
  try {
    for (let filled = 0; filled < bytes.length; ) {
      const count = await readInto(file, path, bytes.subarray(filled), start + filled);
      if (count === 0) return bytes.subarray(0, filled);
      filled += count;
    }
    return bytes;
  } finally {
    await file.close();
  }
}

async function diskRanges(path: string): Promise<RangeReader | undefined> {
  const stats = await stat(path);
  return stats.isFile() ? { size: stats.size, read: (start, end) => readRange(path, start, end) } : undefined;
}

/** With no `start` it reads from the current position, which a pipe needs. */
async function* readChunks(path: string, start?: number, end = Number.POSITIVE_INFINITY): AsyncGenerator<Uint8Array> {
  const file = await open(path);
  try {
    for (let at = start ?? 0; at < end; ) {
      const chunk = Buffer.allocUnsafeSlow(Math.min(CHUNK_BYTES, end - at));
      const bytesRead = await readInto(file, path, chunk, start === undefined ? null : at);
      if (bytesRead === 0) return;
      at += bytesRead;
      yield new Uint8Array(chunk.buffer, 0, bytesRead);
    }
  } finally {
    await file.close();
  }
}

export function fileSource(path: string, name: string): FileSource {
  const source: AsyncIterable<Uint8Array> & HasOwnRanges = {
    [Symbol.asyncIterator]: () => readChunks(path),
    [ownRanges]: () => diskRanges(path),
  };
  return { name, path, source, ...source, slice: (start, end) => readChunks(path, start, end) };
}

export function checkPath(path: string | URL): string {
  if (path instanceof URL) return fileURLToPath(path);
  if (typeof path === "string" && path !== "") return path;
  throw new TypeError(`expected a path, got ${describe(path)}`);
}

/** A source for a file. Nothing is opened until it is read. */
export function openFile(path: string | URL): FileSource {
  return fileSource(checkPath(path), checkPath(path));
}
