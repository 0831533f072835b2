// From the paths of `scalars` to its runs. With several paths, a run's name starts with the path that it came from.
import { setMaxListeners } from "node:events";
import { existsSync, statSync } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scalarView } from "../../../events/read.js";
import type { LogFile } from "../../../events/runs.js";
import type { ScalarPoint } from "../../../events/summaries.js";
import type { Warning } from "../../../io/warning.js";
import { isLogName } from "../../../names/logs.js";
import { findLogs, follow, POLL_INTERVAL, warningOnce } from "../../../node/logs/log-dir.js";
import type { ListOptions } from "../../../node/paths/listing.js";
import { compareText } from "../../../text/compare.js";
import { heapBudget } from "../../heap.js";
import { openPath, STDIN, STDIN_NAME } from "../../inputs.js";
import { onWarning, printNote, UsageError } from "../../report.js";

/** A path as it is, or the matches of a glob. Other files that lie among its folders and logs are skipped. */
async function expand(pattern: string, options: ListOptions): Promise<string[]> {
  if (pattern === STDIN || existsSync(pattern)) return [pattern];
  const { glob } = await import("../../../node/paths/glob.js");
  const matches = await glob(pattern, options);
  // Opening it then says what is wrong.
  if (matches.length === 0) return [pattern];
  const logs = matches.filter(({ path, isFolder }) => isFolder || isLogName(path));
  return (logs.length > 0 ? logs : matches).map(({ path }) => path || ".");
}

export async function expandGlobs(patterns: string[], options: ListOptions): Promise<string[]> {
  const lists: string[][] = [];
  for (const pattern of patterns) lists.push(await expand(pattern, options));
  return lists.flat();
}

/** Leaves out each path whose logs another of them also leads to. */
function outermost(paths: string[]): string[] {
  const byPlace = new Map(paths.map((path) => [resolve(path), path]));
  const isCovered = (place: string): boolean => {
    const parent = dirname(place);
    return parent !== place && (byPlace.has(parent) || isCovered(parent));
  };
  const isFoundByName = (path: string): boolean => isLogName(path) || statSync(path).isDirectory();
  return [...byPlace].filter(([place, path]) => !(isCovered(place) && isFoundByName(path))).map(([, path]) => path);
}

/** Event files that lie in one folder are one run, as they are when that folder is given. */
async function runNamer(path: string, isAlone: boolean): Promise<(run: string) => string> {
  if (isAlone) return (run) => run;
  const isLog = !(await stat(path)).isDirectory() && isLogName(path);
  const root = isLog ? dirname(path) : path;
  return (run) => join(root, run).replaceAll("\\", "/");
}

/** The command has its own words for a folder with no logs. */
function passOnWarning(warning: Warning): void {
  if (warning.code !== "no-logs") onWarning(warning);
}

async function logsAt(path: string, isAlone: boolean): Promise<LogFile[]> {
  if (path === STDIN) return [{ ...openPath(path), run: isAlone ? "." : STDIN_NAME }];
  const logs = await findLogs(path, { onWarning: passOnWarning });
  if (isAlone) return logs;
  const nameRun = await runNamer(path, isAlone);
  const folder = (await stat(path)).isDirectory() ? path : "";
  return logs.map((log) => ({ ...log, name: join(folder, log.name), run: nameRun(log.run) }));
}

/** Each file once, by run and then by name. A path with no logs is an error only if all are so. */
export async function logsIn(paths: string[]): Promise<LogFile[]> {
  const logs = new Map<string, LogFile>();
  const complaints: string[] = [];
  for (const path of paths) {
    const found = await logsAt(path, paths.length === 1);
    if (found.length === 0) complaints.push(`${path}: no event logs: no file here has "tfevents" in its name`);
    for (const log of found) logs.set(resolve(log.name), log);
  }
  if (logs.size === 0) throw new Error(complaints.join("; "));
  for (const message of complaints) onWarning({ code: "no-logs", message });
  return [...logs.values()].sort((a, b) => compareText(a.run, b.run) || compareText(a.name, b.name));
}

const INTERRUPTED = Symbol("interrupted");

/** Gives `take` every point of all that the patterns stand for, now or later, until the user interrupts. */
export async function followScalars(
  patterns: string[],
  wantsRun: (run: string) => boolean,
  take: (point: ScalarPoint & { run: string }) => unknown,
): Promise<void> {
  if (patterns.includes(STDIN)) throw new UsageError("--follow needs a path");
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort(INTERRUPTED));
  // Only the first reason counts.
  const fail = (error: unknown): void => stop.abort(error);
  const options = { onWarning, signal: stop.signal, ...heapBudget() };
  const quietly = warningOnce(options);
  const followPath = async (path: string): Promise<void> => {
    if ((await findLogs(path, { onWarning() {} })).length === 0)
      printNote(`${path}: no event logs yet; waiting for some`);
    // A glob may come to match more.
    const nameRun = await runNamer(path, patterns.length === 1 && path === patterns[0]);
    const points = follow(scalarView, path, options, (run) => wantsRun(nameRun(run)));
    for await (const point of points) await take({ ...point, run: nameRun(point.run) });
  };

  for (const path of await expandGlobs(patterns, quietly)) {
    if (!existsSync(path)) printNote(`${path}: not there yet; waiting for it`);
  }
  const followed = new Map<string, Promise<void>>();
  try {
    while (!stop.signal.aborted) {
      for (const path of outermost((await expandGlobs(patterns, quietly)).filter(existsSync))) {
        if (!followed.has(resolve(path))) followed.set(resolve(path), followPath(path).catch(fail));
      }
      await sleep(POLL_INTERVAL, undefined, options);
    }
  } catch (error) {
    fail(error);
  }
  await Promise.all(followed.values());
  if (stop.signal.reason !== INTERRUPTED) throw stop.signal.reason;
}
