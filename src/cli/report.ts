// All that goes to stderr: errors, warnings and progress.

import { LossError, type Warning } from "../io/warning.js";
import { reasonOf } from "../node/system-error.js";
import { escapeControls } from "../text/escape.js";
import { isOverDecodedLimit } from "../wire/decoded-size.js";

/** A mistake in the arguments, as opposed to the data. */
export class UsageError extends Error {}

let progressShownAt = 0;

export function clearProgress(): void {
  if (progressShownAt > 0) process.stderr.write("\r\x1b[K");
  progressShownAt = 0;
}

/** Shows one line that replaces itself, on a terminal only. */
export function showProgress(text: () => string): void {
  if (!process.stderr.isTTY || Date.now() - progressShownAt < 100) return;
  progressShownAt = Date.now();
  process.stderr.write(`\r\x1b[K${escapeControls(text()).slice(0, (process.stderr.columns || 80) - 1)}`);
}

export function printNote(text: string): void {
  clearProgress();
  process.stderr.write(`tfproto: ${escapeControls(text)}\n`);
}

/** The library names its own option, which the commands set from the heap's size. */
function withAdvice(message: string, fault: unknown): string {
  const advice = "; NODE_OPTIONS=--max-old-space-size=MB raises that limit";
  return isOverDecodedLimit(fault) ? message + advice : message;
}

/** The `onWarning` of a command that only prints. After a loss it goes on with the rest, and exits 1. */
export function onWarning({ code, message, isLoss, cause }: Partial<Warning> & Pick<Warning, "message">): void {
  printNote(`warning: ${withAdvice(message, cause)}`);
  if (isLoss || code === "unreadable-file") process.exitCode = 1;
}

/** The `onWarning` of a command that writes a file, which a loss must stop before the file is committed. */
export function stopAtLoss(warning: Warning): void {
  if (warning.isLoss) throw new LossError(warning);
  onWarning(warning);
}

export function messageOf(error: unknown): string {
  const { syscall, path, message } = error as NodeJS.ErrnoException;
  return syscall && path ? `${path}: ${reasonOf(error)}` : (message ?? `${error}`);
}

export function printError(error: unknown, exitCode = 1): void {
  printNote(withAdvice(messageOf(error), error));
  process.exitCode = exitCode;
}
