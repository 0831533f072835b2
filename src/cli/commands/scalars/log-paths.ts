// From the paths of `scalars` to its runs. With several paths, a run's name starts with the path that it came from.
import { setMaxListeners } from "node:events";
import { existsSync, statSync } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { scalarView } from "../../../events/read.js";
import { isLogName, type LogFile } from "../../../events/runs.js";
import type { ScalarPoint } from "../../../events/summaries.js";
import type { Warning } from "../../../io/warning.js";
import { findLogs, follow } from "../../../node/logs/log-dir.js";
import { compareText } from "../../../text/compare.js";
import { heapBudget } from "../../heap.js";
import { openPath, STDIN, STDIN_NAME } from "../../inputs.js";
import { onWarning, printNote, UsageError } from "../../report.js";

/** A path as it is, or the matches of a glob. Other files that lie among its folders and logs are passed over. */
async function expand(pattern: string): Promise<string[]> {
  if (pattern === STDIN || existsSync(pattern)) return [pattern];
  const { glob } = await import("../../../node/paths/glob.js");
  const matches = await glob(pattern, { onWarning });
  // Opening it then says what is wrong.
  if (matches.length === 0) return [pattern];
  const logs = matches.filter(({ path, isFolder }) => isFolder || isLogName(path));
  return (logs.length > 0 ? logs : matches).map(({ path }) => path || ".");
}

export async function expandGlobs(patterns: string[]): Promise<string[]> {
  const lists: string[][] = [];
  for (const pattern of patterns) lists.push(await expand(pattern));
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

/** Gives `take` every point of all the paths, until the user interrupts. */
export async function followScalars(
  paths: string[],
  wantsRun: (run: string) => boolean,
  take: (point: ScalarPoint & { run: string }) => unknown,
): Promise<void> {
  if (paths.includes(STDIN)) throw new UsageError("--follow needs a path");
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  const followPath = async (path: string): Promise<void> => {
    if ((await findLogs(path, undefined)).length === 0) printNote(`${path}: no event logs yet; waiting for some`);
    const nameRun = await runNamer(path, paths.length === 1);
    const options = { onWarning, signal: stop.signal, ...heapBudget() };
    const points = follow(scalarView, path, options, (run) => wantsRun(nameRun(run)));
    for await (const point of points) await take({ ...point, run: nameRun(point.run) });
  };
  await Promise.all(outermost(paths).map(followPath)).finally(() => stop.abort());
}
