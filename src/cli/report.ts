// All that goes to stderr: errors, warnings and progress.

import { reasonOf } from "../node/system-error.js";
import { escapeControls } from "../text/escape.js";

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

/** The `onWarning` of every command. A file that cannot be read makes the exit code 1, but stops nothing. */
export function onWarning({ code, message }: { code?: string; message: string }): void {
  printNote(`warning: ${message}`);
  if (code === "unreadable-file") process.exitCode = 1;
}

export function messageOf(error: unknown): string {
  const { syscall, path, message } = error as NodeJS.ErrnoException;
  return syscall && path ? `${path}: ${reasonOf(error)}` : (message ?? `${error}`);
}

export function printError(error: unknown, exitCode = 1): void {
  const message = messageOf(error);
  // The library names its own option, which the commands set from the heap's size.
  const advice = message.includes("maxDecodedBytes") ? "; NODE_OPTIONS=--max-old-space-size=MB raises that limit" : "";
  printNote(message + advice);
  process.exitCode = exitCode;
}
