import { open } from "node:fs/promises";
import { fileURLToPath } from "node:url";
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

/** With no `start` it reads from the current position, which a pipe needs. */
async function* readChunks(path: string, start?: number, end = Number.POSITIVE_INFINITY): AsyncGenerator<Uint8Array> {
  const file = await open(path);
  try {
    for (let at = start ?? 0; at < end; ) {
      const chunk = Buffer.allocUnsafeSlow(Math.min(CHUNK_BYTES, end - at));
      const { bytesRead } = await file.read(chunk, 0, chunk.length, start === undefined ? null : at);
      if (bytesRead === 0) return;
      at += bytesRead;
      yield new Uint8Array(chunk.buffer, 0, bytesRead);
    }
  } catch (error) {
    // Node names the path when opening fails, but not when reading does.
    throw Object.assign(error as Error, { path, message: `${(error as Error).message} '${path}'` });
  } finally {
    await file.close();
  }
}

export function fileSource(path: string, name: string): FileSource {
  const source = { [Symbol.asyncIterator]: () => readChunks(path) };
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
