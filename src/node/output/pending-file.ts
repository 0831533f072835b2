import * as fs from "node:fs";
import { open } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import type { Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { atPath } from "../system-error.js";
import { blockingStream, hiddenPath, withFile } from "./disk.js";
import { Overwriting, Renaming, type Replacement } from "./replacement.js";

/** With no O_CREAT, so that a temporary file that was deleted is an error, and not a fresh start. */
const APPEND = fs.constants.O_WRONLY | fs.constants.O_APPEND;

function succeeds(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

/** Gives a new file the old one's owner. False if it cannot, or if the old one has other names or is a mount point. */
function adopt(path: string, old: fs.Stats): boolean {
  const { dev, uid, gid } = fs.statSync(path);
  if (old.nlink > 1 || old.dev !== dev) return false;
  return (old.uid === uid && old.gid === gid) || succeeds(() => fs.chownSync(path, old.uid, old.gid));
}

/**
 * A regular file that appears whole or not at all. Until it is committed it has a hidden name. It is open only
 * during each write, so there may be more of them than the limit on open files.
 */
export class PendingFile {
  readonly stream: Writable;
  readonly replacement: Replacement;
  readonly path: string;
  readonly #temporary: string;
  readonly #mode: number | undefined;

  /** `path` is the name in errors, `target` is where its links lead, and `old` is the file that is there now. */
  constructor(path: string, target: string, old: fs.Stats | undefined) {
    if (old) fs.accessSync(target, fs.constants.W_OK);
    const folder = dirname(target);
    const isBeside = !old || succeeds(() => fs.accessSync(folder, fs.constants.W_OK));
    const temporary = hiddenPath(isBeside ? folder : tmpdir(), target);
    fs.writeFileSync(temporary, "", { flag: "wx", mode: old ? 0o600 : 0o666 });
    const isInPlace = old !== undefined && !(isBeside && adopt(temporary, old));
    this.path = path;
    this.replacement = isInPlace ? new Overwriting(target, temporary) : new Renaming(target, temporary);
    this.#temporary = temporary;
    this.#mode = isInPlace ? undefined : old?.mode;
    this.stream = blockingStream(path, (chunk) => withFile(temporary, APPEND, (fd) => fs.writeFileSync(fd, chunk)));
    // A failure is reported by the next write, or by `finish`.
    this.stream.on("error", () => {});
  }

  /** Ends the stream, and waits until its bytes are on the disk. */
  async finish(): Promise<void> {
    await finished(this.stream.writableEnded ? this.stream : this.stream.end());
    try {
      const file = await open(this.#temporary, APPEND);
      await file.sync().finally(() => file.close());
      if (this.#mode !== undefined) fs.chmodSync(this.#temporary, this.#mode);
    } catch (error) {
      throw atPath(error, this.path);
    }
  }

  discard(): void {
    this.stream.destroy();
    fs.rmSync(this.#temporary, { force: true });
  }
}

function forEachFile(files: readonly PendingFile[], step: (replacement: Replacement) => void): void {
  for (const { path, replacement } of files) {
    try {
      step(replacement);
    } catch (error) {
      throw atPath(error, path);
    }
  }
}

/**
 * Commits all the finished files, or puts back what was there. It never yields, so no signal handler sees half.
 * Every old file is withdrawn before any new one is published, so even a kill leaves no old file beside a new one.
 */
export function commitTogether(files: readonly PendingFile[]): void {
  // Overwriting cannot be undone, so it comes last.
  const ordered = files.toSorted((a, b) => Number(a.replacement.isInPlace) - Number(b.replacement.isInPlace));
  // One rename needs no more than itself, and so leaves no moment without a file.
  const isOneRename = files.length === 1 && !files[0].replacement.isInPlace;
  try {
    if (!isOneRename) forEachFile(ordered, (replacement) => replacement.withdrawOld());
    forEachFile(ordered, (replacement) => replacement.publishNew());
  } catch (error) {
    forEachFile(ordered, (replacement) => replacement.withdrawNew());
    forEachFile(ordered, (replacement) => replacement.restoreOld());
    throw error;
  }
  forEachFile(ordered, (replacement) => replacement.dropOld());
  for (const file of files) file.discard();
}
