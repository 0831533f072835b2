// Opens a path for writing as a shell's `>` does, except that a regular file appears whole or not at all.
import { createWriteStream, fstatSync, lstatSync, readlinkSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { isatty } from "node:tty";
import { childPath } from "../paths/listing.js";
import { atPath } from "../system-error.js";
import { blockingStream } from "./disk.js";
import { commitTogether, PendingFile } from "./pending-file.js";

export interface OutputFile {
  readonly stream: Writable;
  /** Ends the stream, and waits until its bytes are stored. */
  finish(): Promise<void>;
  /** Gives up, and removes what can be removed. Does nothing to a file that is complete. */
  discard(): void;
}

/** The number in the real path of `/dev/fd/N`, to which `/dev/stdout` and `/dev/stderr` are links. */
function descriptorAt(path: string): number | undefined {
  const number = new RegExp(`^/(?:dev|proc/${process.pid})/fd/(\\d+)$`).exec(path)?.[1];
  return number === undefined ? undefined : Number(number);
}

function followLinks(path: string): string | number {
  const folder = realpathSync.native(dirname(path));
  const real = join(folder, basename(path));
  const descriptor = descriptorAt(real);
  if (descriptor !== undefined) return descriptor;
  if (!lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink()) return real;
  const target = readlinkSync(real);
  return followLinks(isAbsolute(target) ? target : childPath(folder, target));
}

/** The real path or the descriptor that `path` leads to. Unlike `realpath`, it follows a link to a file yet to be made. */
export function destinationOf(path: string): string | number {
  try {
    // This refuses a loop of links, so that following them ends.
    statSync(path, { throwIfNoEntry: false });
    return followLinks(path);
  } catch (error) {
    throw atPath(error, path);
  }
}

/** A stream to a descriptor that the process was started with. Ending it leaves the descriptor open. */
function descriptorStream(fd: number, name: string): Writable {
  const stats = fstatSync(fd);
  const isStorage = stats.isFile() || (stats.isCharacterDevice() && !isatty(fd));
  // Node's own `stdout` takes a short write to these for a whole one.
  if (isStorage) return blockingStream(name, (chunk) => writeFileSync(fd, chunk));
  if (fd !== 1 && fd !== 2) return createWriteStream("", { fd, autoClose: false });
  const standard = fd === 1 ? process.stdout : process.stderr;
  return new Writable({ write: (chunk, _, done) => void standard.write(chunk, done) });
}

/** A stream to a named pipe or a device. Node names the path when opening fails, but not when writing does. */
function specialFileStream(path: string): Writable {
  const file = createWriteStream(path).on("error", () => {});
  return new Writable({
    write: (chunk, _, done) => void file.write(chunk, (error) => done(error && atPath(error, path))),
    final: (done) => void finished(file.end()).then(() => done(), done),
    destroy(error, done) {
      file.destroy();
      done(error);
    },
  });
}

/** A pipe, a device or a descriptor, which gets each byte as it is written. */
function directOutput(stream: Writable): OutputFile {
  // A failure is reported by the next write, or by `finish`.
  stream.on("error", () => {});
  return {
    stream,
    async finish() {
      if (!stream.writableEnded) stream.end();
      if (!stream.writableFinished) await finished(stream);
    },
    discard: () => void stream.destroy(),
  };
}

export function openStandardOutput(): OutputFile {
  return directOutput(descriptorStream(1, "<stdout>"));
}

export function openOutputFile(path: string): OutputFile {
  const destination = destinationOf(path);
  try {
    if (typeof destination === "number") return directOutput(descriptorStream(destination, path));
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || path.endsWith("/") || path.endsWith(sep)) {
      throw Object.assign(new Error("is a directory"), { code: "EISDIR" });
    }
    if (existing && !existing.isFile()) return directOutput(specialFileStream(path));
    return new PendingFile(path, destination, existing);
  } catch (error) {
    throw atPath(error, path);
  }
}

/** Finishes every file, and only then gives them their names. If it rejects, none has its name: discard them. */
export async function completeOutputs(files: readonly OutputFile[]): Promise<void> {
  // One at a time, because there may be more files than the process can have open.
  for (const file of files) await file.finish();
  commitTogether(files.filter((file) => file instanceof PendingFile));
}
