// Small steps of writing to a disk.
import { closeSync, openSync } from "node:fs";
import { basename, join } from "node:path";
import { Writable } from "node:stream";
import { atPath } from "../system-error.js";

/** A new name in `folder` that no glob for `path` matches, and that is short enough for any file system. */
export function hiddenPath(folder: string, path: string): string {
  return join(folder, `.${basename(path).slice(0, 50)}.${Math.random().toString(36).slice(2)}.tmp`);
}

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
