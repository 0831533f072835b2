import * as fs from "node:fs";
import { open } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { atPath } from "../system-error.js";
import { blockingStream, overwrite, withFile } from "./disk.js";

/** With no O_CREAT, so that a temporary file that was deleted is an error, and not a fresh start. */
const APPEND = fs.constants.O_WRONLY | fs.constants.O_APPEND;

/** A new name in `folder` that no glob for `path` matches, and that is short enough for any file system. */
function hiddenPath(folder: string, path: string): string {
  return join(folder, `.${basename(path).slice(0, 50)}.${Math.random().toString(36).slice(2)}.tmp`);
}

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
  /** Whether a new file cannot stand in for the old one, whose bytes must then be overwritten. */
  readonly isInPlace: boolean;
  readonly #path: string;
  readonly #target: string;
  readonly #temporary: string;
  readonly #mode: number | undefined;
  /** Where the old file waits while the commit may still be undone. */
  #backup: string | undefined;
  #isRenamed = false;

  /** `path` is the name in errors, `target` is where its links lead, and `old` is the file that is there now. */
  constructor(path: string, target: string, old: fs.Stats | undefined) {
    if (old) fs.accessSync(target, fs.constants.W_OK);
    const folder = dirname(target);
    const isBeside = !old || succeeds(() => fs.accessSync(folder, fs.constants.W_OK));
    const temporary = hiddenPath(isBeside ? folder : tmpdir(), target);
    fs.writeFileSync(temporary, "", { flag: "wx", mode: old ? 0o600 : 0o666 });
    this.isInPlace = old !== undefined && !(isBeside && adopt(temporary, old));
    this.#path = path;
    this.#target = target;
    this.#temporary = temporary;
    this.#mode = this.isInPlace ? undefined : old?.mode;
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
      throw atPath(error, this.#path);
    }
  }

  /** Gives the finished file its name. With `keepsOld`, `undo` can bring back a file that it was renamed over. */
  commit(keepsOld: boolean): void {
    try {
      if (this.isInPlace) overwrite(this.#target, this.#temporary);
      else this.#rename(keepsOld);
    } catch (error) {
      throw atPath(error, this.#path);
    }
  }

  #rename(keepsOld: boolean): void {
    if (keepsOld && fs.lstatSync(this.#target, { throwIfNoEntry: false })?.isFile()) {
      const backup = hiddenPath(dirname(this.#target), this.#target);
      fs.renameSync(this.#target, backup);
      this.#backup = backup;
    }
    fs.renameSync(this.#temporary, this.#target);
    this.#isRenamed = true;
  }

  undo(): void {
    if (this.#backup) fs.renameSync(this.#backup, this.#target);
    else if (this.#isRenamed) fs.rmSync(this.#target, { force: true });
  }

  /** Removes what only `undo` needed. */
  settle(): void {
    if (this.#backup) fs.rmSync(this.#backup, { force: true });
    this.discard();
  }

  discard(): void {
    this.stream.destroy();
    fs.rmSync(this.#temporary, { force: true });
  }
}

/** Commits all the finished files, or puts back what was there. It never yields, so no signal handler sees half. */
export function commitTogether(files: readonly PendingFile[]): void {
  // Overwriting cannot be undone, so it comes last.
  const ordered = files.toSorted((a, b) => Number(a.isInPlace) - Number(b.isInPlace));
  try {
    for (const file of ordered) file.commit(files.length > 1);
  } catch (error) {
    for (const file of ordered) file.undo();
    throw error;
  }
  for (const file of files) file.settle();
}
