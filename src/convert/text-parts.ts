// Cuts a file of text into the parts that hold one message each, so that a large file is never held whole.
import type { ChunkBuffer } from "../io/chunk-buffer.js";
import { type Framing, maxBytesOf, tooLarge } from "../io/framing.js";
import { type Input, iterate } from "../io/input.js";
import { decodeText } from "../text/decode.js";
import { countLineBreaks, type TextPlace } from "../text/place.js";
import type { FormatReadOptions } from "./formats/contract.js";
import { checkTextCost } from "./text-cost.js";

export interface TextPart extends TextPlace {
  readonly text: string;
}

/**
 * Finds where a part ends, from `bytes[start]` to `end`, or returns -1. It sees each byte once, so it keeps its own
 * state between calls.
 */
export type FindEnd = (bytes: Uint8Array, start: number, end: number) => number;

/** What cutting a file into parts must know of its format. */
export interface Syntax {
  /** Is called afresh for each part. */
  startPart(): FindEnd;
  /** About how much memory parsing a part takes, unless its parser counts that itself. */
  costOf?(text: string): number;
}

export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;

/** A space, a tab, or a byte of the byte order mark, which each of several joined files may start with. */
export function isBlank(byte: number): boolean {
  return byte === 0x20 || byte === 0x09 || byte === 0xef || byte === 0xbb || byte === 0xbf;
}

/** How much more to gather at a time, for a part that spans chunks. */
const STEP_BYTES = 1 << 12;

function parts({ startPart, costOf }: Syntax, options: FormatReadOptions): Framing<TextPart> {
  const maxBytes = maxBytesOf(options);
  let findEnd = startPart();
  let searched = 0;
  let line = 1;
  const cut = (buffer: ChunkBuffer, end: number, isLast: boolean): TextPart => {
    const { offset } = buffer;
    const part = { text: decodeText(buffer.bytes.subarray(buffer.pos, end), offset), offset, line, isLast };
    if (costOf) checkTextCost(part.text, costOf, options, offset);
    buffer.pos = end;
    findEnd = startPart();
    searched = 0;
    line += countLineBreaks(part.text);
    return part;
  };
  return {
    next(buffer) {
      // Asking for twice as much each time keeps the copying of a long part linear.
      for (let wanted = searched + 1; ; wanted = 2 * searched + STEP_BYTES) {
        const hasAll = buffer.has(wanted);
        const end = findEnd(buffer.bytes, buffer.pos + searched, buffer.end);
        searched = (end < 0 ? buffer.end : end) - buffer.pos;
        if (searched > maxBytes) throw tooLarge(buffer.offset, `a message of at least ${searched}`, maxBytes);
        if (end >= 0) return cut(buffer, end, false);
        if (!hasAll) return undefined;
      }
    },
    last: (buffer) => (buffer.available > 0 ? cut(buffer, buffer.end, true) : undefined),
  };
}

/** The parts of an input, which together are all of it. */
export function readParts(input: Input, syntax: Syntax, options: FormatReadOptions): AsyncIterable<TextPart> {
  return iterate(() => [input, parts(syntax, options)], options.signal);
}
