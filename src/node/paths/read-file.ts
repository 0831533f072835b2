// The three ways to read a file on disk: fresh chunks, lent chunks and ranges.
import { type FileHandle, open, stat } from "node:fs/promises";
import type { RangeReader } from "../../io/range.js";

/** Each fresh chunk is garbage soon after, so a larger one gains little. */
const FRESH_CHUNK_BYTES = 1 << 18;
const LENT_CHUNK_BYTES = 1 << 20;
/** A file may grow, or may give no true size. */
const MIN_LENT_CHUNK_BYTES = 1 << 14;
/** Node refuses a single read of 2 GiB or more. */
const MAX_READ_BYTES = 1 << 30;

/** Reads once, and gives the part of `target` that was filled. A pipe needs the position null, for the current one. */
async function readInto(
  file: FileHandle,
  path: string,
  target: Uint8Array,
  position: number | null,
): Promise<Uint8Array> {
  try {
    const { bytesRead } = await file.read(target, 0, Math.min(target.length, MAX_READ_BYTES), position);
    return new Uint8Array(target.buffer, target.byteOffset, bytesRead);
  } catch (error) {
    // Node names the path when opening fails, but not when reading does.
    throw Object.assign(error as Error, { path, message: `${(error as Error).message} '${path}'` });
  }
}

/** Chunks that the caller may keep. */
export async function* freshChunks(path: string, start?: number, end = Infinity): AsyncGenerator<Uint8Array> {
  const file = await open(path);
  try {
    for (let at = start ?? 0; at < end; ) {
      const target = new Uint8Array(Math.min(FRESH_CHUNK_BYTES, end - at));
      const chunk = await readInto(file, path, target, start === undefined ? null : at);
      if (chunk.length === 0) return;
      at += chunk.length;
      yield chunk;
    }
  } finally {
    await file.close();
  }
}

/** Chunks that are valid until the next is asked for. While the caller works on one buffer, the other is filled. */
export async function* lentChunks(path: string): AsyncGenerator<Uint8Array> {
  const file = await open(path);
  try {
    const stats = await file.stat();
    const size = Math.min(LENT_CHUNK_BYTES, stats.isFile() ? Math.max(stats.size, MIN_LENT_CHUNK_BYTES) : Infinity);
    const buffers = [Buffer.allocUnsafeSlow(size), Buffer.allocUnsafeSlow(size)];
    let ahead: Promise<Uint8Array> | undefined;
    for (let turn = 0; ; turn ^= 1) {
      const chunk = await (ahead ?? readInto(file, path, buffers[turn], null));
      if (chunk.length === 0) return;
      // A read of a pipe may never end, and the file could not be closed. A short chunk is the file's end, for now.
      ahead = stats.isFile() && chunk.length === size ? readInto(file, path, buffers[turn ^ 1], null) : undefined;
      // Its failure is reported in its turn.
      ahead?.catch(() => {});
      yield chunk;
    }
  } finally {
    await file.close();
  }
}

/** The bytes from `start` up to `end`, or fewer if the file ends first. */
export async function readOpenRange(
  file: FileHandle,
  path: string,
  start: number,
  end: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(end - start);
  for (let filled = 0; filled < bytes.length; ) {
    const { length } = await readInto(file, path, bytes.subarray(filled), start + filled);
    if (length === 0) return bytes.subarray(0, filled);
    filled += length;
  }
  return bytes;
}

async function readRange(path: string, start: number, end: number): Promise<Uint8Array<ArrayBuffer>> {
  const file = await open(path);
  try {
    return await readOpenRange(file, path, start, end);
  } finally {
    await file.close();
  }
}

/** Undefined for a pipe or a device. */
export async function diskRanges(path: string): Promise<RangeReader | undefined> {
  const stats = await stat(path);
  return stats.isFile() ? { size: stats.size, read: (start, end) => readRange(path, start, end) } : undefined;
}
