// The two ways in which a finished temporary file takes the place of its target.
import * as fs from "node:fs";
import { dirname } from "node:path";
import { hiddenPath, withFile } from "./disk.js";

const COPY_BYTES = 1 << 20;
/** No file of any format that is written here starts so: it is no text, no varint and no record's header. */
const UNREADABLE_HEAD = /*@__PURE__*/ new Uint8Array(16).fill(0xff);

/** The steps of a commit. Those that undo do nothing if there is nothing to undo. */
export interface Replacement {
  readonly isInPlace: boolean;
  /** Makes the old file unreadable under its name. */
  withdrawOld(): void;
  publishNew(): void;
  withdrawNew(): void;
  restoreOld(): void;
  /** Removes what only `restoreOld` needed. */
  dropOld(): void;
}

export class Renaming implements Replacement {
  readonly isInPlace = false;
  #backup: string | undefined;
  #isPublished = false;

  constructor(
    private readonly target: string,
    private readonly temporary: string,
  ) {}

  withdrawOld(): void {
    if (!fs.lstatSync(this.target, { throwIfNoEntry: false })?.isFile()) return;
    const backup = hiddenPath(dirname(this.target), this.target);
    fs.renameSync(this.target, backup);
    this.#backup = backup;
  }

  publishNew(): void {
    fs.renameSync(this.temporary, this.target);
    this.#isPublished = true;
  }

  withdrawNew(): void {
    if (this.#isPublished) fs.rmSync(this.target, { force: true });
  }

  restoreOld(): void {
    if (this.#backup) fs.renameSync(this.#backup, this.target);
  }

  dropOld(): void {
    if (this.#backup) fs.rmSync(this.#backup, { force: true });
  }
}

/** Copies the bytes from `start` up to `end` to the same place in another file. */
function copyRange(from: number, to: number, start: number, end: number): void {
  const chunk = new Uint8Array(COPY_BYTES);
  for (let at = start; at < end; ) {
    const size = fs.readSync(from, chunk, 0, Math.min(COPY_BYTES, end - at), at);
    if (size === 0) throw new Error("the temporary file has shrunk");
    at += fs.writeSync(to, chunk, 0, size, at);
  }
}

/**
 * For a file that a new one cannot stand in for. Its head is spoilt first and written last, so that it never reads as
 * whole in between. It grows before any more is lost, so that a full disk can leave it as it was.
 */
export class Overwriting implements Replacement {
  readonly isInPlace = true;
  /** What `restoreOld` needs, for as long as the rest of the old bytes are there. */
  #old: { head: Uint8Array; size: number } | undefined;

  constructor(
    private readonly target: string,
    private readonly temporary: string,
  ) {}

  #withFiles(use: (from: number, to: number, newSize: number) => void): void {
    withFile(this.temporary, "r", (from) =>
      withFile(this.target, "r+", (to) => use(from, to, fs.fstatSync(from).size)),
    );
  }

  withdrawOld(): void {
    this.#withFiles((from, to, newSize) => {
      const { size } = fs.fstatSync(to);
      const head = new Uint8Array(UNREADABLE_HEAD.length);
      this.#old = { head: head.subarray(0, fs.readSync(to, head, 0, head.length, 0)), size };
      fs.writeSync(to, UNREADABLE_HEAD, 0, UNREADABLE_HEAD.length, 0);
      copyRange(from, to, Math.max(size, UNREADABLE_HEAD.length), newSize);
    });
  }

  publishNew(): void {
    this.#withFiles((from, to, newSize) => {
      const oldSize = this.#old?.size ?? newSize;
      this.#old = undefined;
      copyRange(from, to, UNREADABLE_HEAD.length, Math.min(oldSize, newSize));
      fs.ftruncateSync(to, newSize);
      copyRange(from, to, 0, Math.min(UNREADABLE_HEAD.length, newSize));
      fs.fsyncSync(to);
    });
  }

  /** The old bytes are gone by then, and the file that failed keeps the set from reading as whole. */
  withdrawNew(): void {}

  restoreOld(): void {
    const old = this.#old;
    if (!old) return;
    withFile(this.target, "r+", (to) => {
      fs.ftruncateSync(to, old.size);
      fs.writeSync(to, old.head, 0, old.head.length, 0);
    });
  }

  dropOld(): void {}
}
