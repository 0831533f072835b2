// A log directory is its runs: each folder that has event files, which are read in name order.

import { asNamed, type Files, namedFiles } from "../io/files.js";
import { maxBytesOf } from "../io/framing.js";
import type { NamedSource } from "../io/source.js";
import { warn, warnOfLoss } from "../io/warning.js";
import { isLogName, runOf } from "../names/logs.js";
import { compareText } from "../text/compare.js";
import { maxDecodedBytesOf } from "../wire/decoded-size.js";
import { maxBuiltBytes } from "./limits.js";
import { type EventOptions, readPoints, type View } from "./read.js";
import type { Plugins } from "./tags.js";

/** A folder's files, among which the logs are found by name; or one file, which is a log whatever its name. */
export type LogFiles = Files | NamedSource | File;

export interface LogFile extends NamedSource {
  readonly run: string;
}

/** A bad limit is the caller's error. Found later, it would pass for a fault in each file. */
export function checkLimits(options: EventOptions | undefined): void {
  maxBytesOf(options);
  maxBuiltBytes(options);
  maxDecodedBytesOf(options);
}

export function logFiles(files: LogFiles, options: EventOptions | undefined): LogFile[] {
  checkLimits(options);
  if (typeof files === "object" && files !== null && "name" in files) return [{ ...asNamed(files), run: "." }];
  const logs = namedFiles(files).filter(({ name }) => isLogName(name));
  if (logs.length === 0)
    warn(options, { code: "no-logs", message: 'no event logs: no file has "tfevents" in its name' });
  return logs.map((file) => ({ ...file, run: runOf(file.name) })).sort((a, b) => compareText(a.run, b.run));
}

/** Reports a file that cannot be read to its end. With `onWarning`, it does not hide the others. */
export function warnUnreadable(error: unknown, file: string, options: EventOptions | undefined): void {
  options?.signal?.throwIfAborted();
  const { message, offset } = error as Error & { offset?: number };
  warnOfLoss(options, { code: "unreadable-file", message, file, offset }, error);
}

/** Each file's run and items. A file that fails is a loss, and ends there. */
export function* readRuns<Item>(
  view: View<Item>,
  logs: readonly LogFile[],
  options: EventOptions | undefined,
): Generator<[run: string, items: AsyncIterable<Item>]> {
  let plugins: Plugins = new Map();
  for (const [i, file] of logs.entries()) {
    if (file.run !== logs[i - 1]?.run) plugins = new Map();
    const items = readPoints(view, file, plugins, options);
    const stop = (error: unknown): IteratorResult<Item> => {
      warnUnreadable(error, file.name, options);
      return { done: true, value: undefined };
    };
    yield [
      file.run,
      { [Symbol.asyncIterator]: () => ({ next: () => items.next().catch(stop), return: items.return }) },
    ];
  }
}
