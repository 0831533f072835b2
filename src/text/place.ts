import { DecodeError, type DecodeErrorCode, type ErrorLocation } from "../wire/errors.js";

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
  readonly reason?: string;
  /** Default: `malformed`. */
  readonly code?: DecodeErrorCode;
}

export function faultInText(
  text: string,
  fault: TextFault,
  start: TextPlace,
  facts?: ErrorLocation & { cause?: unknown },
): DecodeError {
  const before = text.slice(0, fault.index);
  const offset = start.offset + new TextEncoder().encode(before).length;
  const line = start.line + countLineBreaks(before);
  const code = fault.isUnfinished && start.isLast ? "truncated" : (fault.code ?? "malformed");
  return new DecodeError(code, offset, `line ${line}: ${fault.reason}`, facts);
}
