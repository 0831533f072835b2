import type { ChunkBuffer } from "./chunk-buffer.js";
import { type Framing, tooLarge } from "./framing.js";

/** A line's bytes, which are valid until the next read, and their offset. */
export interface Line {
  bytes: Uint8Array;
  offset: number;
}

/** How much more to gather at a time, for a line that spans chunks. */
const STEP_BYTES = 1 << 16;

/** Cuts lines at line feeds, which they keep. */
export function lines(maxBytes: number): Framing<Line> {
  let searched = 0;
  const cut = (buffer: ChunkBuffer, end: number): Line => {
    const line = { bytes: buffer.bytes.subarray(buffer.pos, end), offset: buffer.offset };
    buffer.pos = end;
    searched = 0;
    return line;
  };
  return {
    next(buffer) {
      // Asking for twice as much each time keeps the copying of a long line linear.
      for (let wanted = searched + 1; ; wanted = 2 * searched + STEP_BYTES) {
        const hasAll = buffer.has(wanted);
        const found = buffer.bytes.subarray(buffer.pos, buffer.end).indexOf(0x0a, searched);
        searched = found >= 0 ? found : buffer.end - buffer.pos;
        if (searched > maxBytes) throw tooLarge(buffer.offset, `a line of at least ${searched}`, maxBytes);
        if (found >= 0) return cut(buffer, buffer.pos + found + 1);
        if (!hasAll) return undefined;
      }
    },
    last: (buffer) => (buffer.available > 0 ? cut(buffer, buffer.end) : undefined),
  };
}
