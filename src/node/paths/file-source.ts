import { fileURLToPath } from "node:url";
import { type HasOwnRanges, ownRanges } from "../../io/range.js";
import { type ByteSource, type LendsChunks, lendChunks, type NamedSource } from "../../io/source.js";
import { describe } from "../../wire/errors.js";
import { diskRanges, freshChunks, lentChunks } from "./read-file.js";

/** A file on disk. It is opened afresh by each reader, and closed when that reader stops. */
export interface FileSource extends NamedSource, AsyncIterable<Uint8Array> {
  readonly path: string;
  /** A source of the bytes from `start` up to `end`. */
  slice(start: number, end: number): ByteSource;
}

export function fileSource(path: string, name: string): FileSource {
  const source: AsyncIterable<Uint8Array> & LendsChunks & HasOwnRanges = {
    [Symbol.asyncIterator]: () => freshChunks(path),
    [lendChunks]: () => lentChunks(path),
    [ownRanges]: () => diskRanges(path),
  };
  return { name, path, source, ...source, slice: (start, end) => freshChunks(path, start, end) };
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
