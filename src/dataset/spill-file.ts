// Payloads that do not fit in memory, in a temporary file. Each is a 32-bit size and then its bytes.
import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { reasonOf } from "../node/system-error.js";

const SIZE_BYTES = 4;
const WRITE_BYTES = 1 << 20;

/** Payloads that lie one after another in the file. */
export interface Run {
  readonly start: number;
  readonly count: number;
}

function inTemporaryFolder<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const advice = "set TMPDIR to a folder with room for all the data";
    throw new Error(`cannot keep temporary data in ${tmpdir()}: ${reasonOf(error)}; ${advice}`, { cause: error });
  }
}

/** The file loses its name as soon as it is open, so the system frees it however the process ends. */
export class SpillFile {
  readonly #fd: number;
  readonly #chunk = Buffer.alloc(WRITE_BYTES);
  #size = 0;

  constructor() {
    const path = join(tmpdir(), `tfproto-${randomUUID()}.tmp`);
    this.#fd = inTemporaryFolder(() => openSync(path, "wx+", 0o600));
    unlinkSync(path);
  }

  /** Writes the payloads at the file's end. */
  addRun(payloads: Iterable<Uint8Array>): Run {
    const start = this.#size;
    const chunk = this.#chunk;
    let filled = 0;
    let count = 0;
    for (const payload of payloads) {
      if (filled + SIZE_BYTES + payload.length > chunk.length) {
        this.#append(chunk.subarray(0, filled));
        filled = 0;
      }
      filled = chunk.writeUInt32LE(payload.length, filled);
      if (filled + payload.length <= chunk.length) {
        chunk.set(payload, filled);
        filled += payload.length;
      } else {
        this.#append(chunk.subarray(0, filled));
        this.#append(payload);
        filled = 0;
      }
      count++;
    }
    this.#append(chunk.subarray(0, filled));
    return { start, count };
  }

  /** A function that gives a fresh copy of the run's next payload. It reads ahead by `bufferBytes`. */
  readerOf(run: Run, bufferBytes: number): () => Uint8Array {
    const buffer = new Uint8Array(bufferBytes);
    const sizeField = Buffer.alloc(SIZE_BYTES);
    let position = run.start;
    let taken = 0;
    let filled = 0;
    const fill = (target: Uint8Array): void => {
      for (let at = 0; at < target.length; ) {
        if (taken === filled) {
          filled = inTemporaryFolder(() => this.#readAt(buffer, position));
          position += filled;
          taken = 0;
        }
        const size = Math.min(target.length - at, filled - taken);
        target.set(buffer.subarray(taken, taken + size), at);
        taken += size;
        at += size;
      }
    };
    return () => {
      fill(sizeField);
      const payload = new Uint8Array(sizeField.readUInt32LE());
      fill(payload);
      return payload;
    };
  }

  close(): void {
    closeSync(this.#fd);
  }

  #append(bytes: Uint8Array): void {
    inTemporaryFolder(() => writeFileSync(this.#fd, bytes));
    this.#size += bytes.length;
  }

  #readAt(buffer: Uint8Array, position: number): number {
    const size = readSync(this.#fd, buffer, 0, buffer.length, position);
    if (size === 0) throw new Error("the file has shrunk");
    return size;
  }
}
