import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { GrowingLog } from "../../events/growing-log.js";
import { type EventOptions, summaryView, type View } from "../../events/read.js";
import { checkLimits, type LogFile, logFiles, readRuns, warnUnreadable } from "../../events/runs.js";
import type { SummaryPoint } from "../../events/summaries.js";
import type { Plugins } from "../../events/tags.js";
import type { Warning } from "../../io/warning.js";
import { isLogName, runOf } from "../../names/logs.js";
import { checkLimit } from "../../wire/bytes.js";
import { openDirectory } from "../paths/directory.js";
import { checkPath, type FileSource, openFile } from "../paths/file-source.js";
import { hasVanished } from "../system-error.js";
import { WatchedLog } from "./watched-log.js";

/** A logged value, with the run that it belongs to: its folder, or `.` at the top. */
export type RunPoint = SummaryPoint & { run: string };

/** Options for `followLogDir`. */
export interface FollowOptions extends Omit<EventOptions, "compression" | "recover"> {
  /** Milliseconds between looks at the directory. Default: 500. */
  pollInterval?: number | undefined;
}

export const POLL_INTERVAL = 500;

export async function findLogs(path: string | URL, options: EventOptions | undefined): Promise<LogFile[]> {
  const isDirectory = (await stat(checkPath(path))).isDirectory();
  return logFiles(isDirectory ? await openDirectory(path, options) : openFile(path), options);
}

/**
 * Yields every stored value of a log directory, or of one event file, run by run. A damaged file is an error; with
 * `onWarning`, it gives what it has before the fault.
 */
export async function* readLogDir(path: string | URL, options?: EventOptions): AsyncGenerator<RunPoint, void> {
  for (const [run, items] of readRuns(summaryView, await findLogs(path, options), options)) {
    for await (const point of items) yield Object.assign(point, { run });
  }
}

/** Each look meets the same faults again. */
export function warningOnce(options: FollowOptions): FollowOptions {
  if (!options.onWarning) return options;
  const given = new Set<string>();
  const onWarning = (warning: Warning): void => {
    if (!given.has(warning.message)) options.onWarning?.(warning);
    given.add(warning.message);
  };
  return { ...options, onWarning };
}

async function logsNow(directory: string | URL, options: FollowOptions): Promise<FileSource[]> {
  try {
    return (await openDirectory(directory, options)).filter(({ name }) => isLogName(name));
  } catch (error) {
    if (!hasVanished(error)) warnUnreadable(error, checkPath(directory), options);
    return [];
  }
}

/** Yields each new item with its run. `wantsRun` spares the reading of the others. */
export async function* follow<Item>(
  view: View<Item>,
  path: string | URL,
  options: FollowOptions,
  wantsRun: (run: string) => boolean = () => true,
): AsyncGenerator<Item & { run: string }, void> {
  const { signal } = options;
  const pollInterval = checkLimit("pollInterval", options.pollInterval ?? POLL_INTERVAL);
  checkLimits(options);
  const isDirectory = (await stat(checkPath(path))).isDirectory();
  const logsByName = new Map<string, WatchedLog<Item>>();
  const pluginsByRun = new Map<string, Plugins>();
  const quietly = warningOnce(options);
  try {
    for (;;) {
      for (const file of isDirectory ? await logsNow(path, quietly) : [openFile(path)]) {
        const run = isDirectory ? runOf(file.name) : ".";
        if (!wantsRun(run)) continue;
        const plugins = pluginsByRun.get(run) ?? new Map();
        const log =
          logsByName.get(file.name) ?? new WatchedLog(file.path, new GrowingLog(file.name, view, plugins, options));
        pluginsByRun.set(run, plugins);
        logsByName.set(file.name, log);
        try {
          for await (const item of log.newItems()) yield Object.assign(item as Item & object, { run });
        } catch (error) {
          if (!hasVanished(error)) warnUnreadable(error, file.name, quietly);
        }
      }
      await sleep(pollInterval, undefined, { signal });
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  }
}

/**
 * Yields every stored value of a log directory once, and then each new one as it is written, in new files
 * and new runs too. It waits on a torn last record and on a deleted folder, reads a replaced file again with a
 * warning, and ends quietly when `options.signal` aborts.
 */
export function followLogDir(path: string | URL, options: FollowOptions = {}): AsyncGenerator<RunPoint, void> {
  return follow(summaryView, path, options);
}
