import { DecodeError } from "../wire/errors.js";

/** Where some text starts in its file. */
export interface TextPlace {
  /** In bytes. */
  readonly offset: number;
  /** Counted from 1. */
  readonly line: number;
  /** Whether the file ends with this text. */
  readonly isLast: boolean;
}

export const FILE_START: TextPlace = { offset: 0, line: 1, isLast: true };

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** A fault at `text[index]`. */
export interface TextFault {
  readonly index: number;
  /** Whether the text ends before its brackets are closed, and is sound until then. */
  readonly isUnfinished?: boolean;
  /** By default, the message of the cause. */
  readonly reason?: string;
}

export function faultInText(text: string, fault: TextFault, start: TextPlace, cause: Error): DecodeError {
  const before = text.slice(0, fault.index);
  const offset = start.offset + new TextEncoder().encode(before).length;
  const line = start.line + countLineBreaks(before);
  const code = fault.isUnfinished && start.isLast ? "truncated" : "malformed";
  return new DecodeError(code, offset, `line ${line}: ${fault.reason ?? cause.message}`, { cause });
}
