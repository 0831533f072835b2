import { DecodeError } from "../wire/errors.js";

/** Where some text starts in its file. */
export interface TextPlace {
  /** In bytes. */
  readonly offset: number;
  /** Counted from 1. */
  readonly line: number;
}

export const FILE_START: TextPlace = { offset: 0, line: 1 };

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The error for a fault at `text[index]`. */
export function faultInText(
  text: string,
  index: number,
  start: TextPlace,
  reason: string,
  cause: unknown,
): DecodeError {
  const before = text.slice(0, index);
  const offset = start.offset + new TextEncoder().encode(before).length;
  const line = start.line + countLineBreaks(before);
  return new DecodeError("malformed", offset, `line ${line}: ${reason}`, { cause });
}
