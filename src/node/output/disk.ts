// Small steps of writing to a disk.
import { closeSync, constants, fstatSync, fsyncSync, ftruncateSync, openSync, readSync, writeSync } from "node:fs";
import { Writable } from "node:stream";
import { atPath } from "../system-error.js";

const COPY_BYTES = 1 << 20;

/** A stream that stores each chunk at once, and then lets timers and signal handlers run. */
export function blockingStream(path: string, store: (chunk: Uint8Array) => void): Writable {
  return new Writable({
    write(chunk, _, done) {
      try {
        store(chunk);
        setImmediate(done);
      } catch (error) {
        done(atPath(error, path));
      }
    },
  });
}

export function withFile(path: string, flags: string | number, use: (fd: number) => void): void {
  const fd = openSync(path, flags);
  try {
    use(fd);
  } finally {
    closeSync(fd);
  }
}

/** Copies the bytes from `start` up to `end` to the same place in another file. */
function copyRange(from: number, to: number, start: number, end: number): void {
  const chunk = new Uint8Array(COPY_BYTES);
  for (let at = start; at < end; ) {
    const size = readSync(from, chunk, 0, Math.min(COPY_BYTES, end - at), at);
    if (size === 0) throw new Error("the temporary file has shrunk");
    at += writeSync(to, chunk, 0, size, at);
  }
}

/** Gives an existing file another's content. It grows first, so that a full disk leaves it as it was. */
export function overwrite(path: string, source: string): void {
  withFile(source, "r", (from) => {
    withFile(path, constants.O_WRONLY, (to) => {
      const oldSize = fstatSync(to).size;
      const newSize = fstatSync(from).size;
      try {
        copyRange(from, to, oldSize, newSize);
      } catch (error) {
        ftruncateSync(to, oldSize);
        throw error;
      }
      copyRange(from, to, 0, Math.min(oldSize, newSize));
      ftruncateSync(to, newSize);
      fsyncSync(to);
    });
  });
}
