// A repository that was cloned without Git LFS has a few lines of text in place of each large file.
import { DecodeError, NO_OFFSET } from "../wire/errors.js";
import type { ChunkBuffer } from "./chunk-buffer.js";
import type { Input } from "./input.js";

const MARK = "version https://git-lfs";
/** An editor may have put a byte order mark first. */
const STARTS = [MARK, `\xef\xbb\xbf${MARK}`];

/** A pointer is smaller than this, by its specification. */
export const LFS_POINTER_BYTES = 1024;

/** What to call such a file. */
export const LFS_POINTER = "a Git LFS pointer, not the file itself; run `git lfs pull`";

function startOf(head: Uint8Array): string {
  return String.fromCharCode(...head.subarray(0, STARTS[1].length));
}

/** Whether a file's first bytes are those of a pointer. */
export function isLfsPointer(head: Uint8Array): boolean {
  return STARTS.some((start) => startOf(head).startsWith(start));
}

export function lfsPointerError(file: string | undefined): DecodeError {
  return new DecodeError("malformed", NO_OFFSET, `this is ${LFS_POINTER}`, { file });
}

/** Fails an input that is a pointer. It takes no bytes, and waits for more only while they could still be one. */
export async function refuseLfsPointer(input: Input, signal?: AbortSignal): Promise<void> {
  const next = (buffer: ChunkBuffer): true | undefined => {
    for (let size = 1; buffer.has(size); size++) {
      const head = buffer.bytes.subarray(buffer.pos, buffer.pos + size);
      if (isLfsPointer(head)) throw lfsPointerError(input.file);
      if (!STARTS.some((start) => start.startsWith(startOf(head)))) return true;
    }
    return undefined;
  };
  await input.read({ next, last: () => true }, signal);
}
