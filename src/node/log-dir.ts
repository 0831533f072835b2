import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { type EventOptions, points, summaryView, type View } from "../events/read.js";
import { isLogName, type LogFile, logFiles, readRuns, runOf, warnUnreadable } from "../events/runs.js";
import type { SummaryPoint } from "../events/summaries.js";
import type { Plugins } from "../events/tags.js";
import { maxBytesOf } from "../io/framing.js";
import { peek } from "../io/inflate.js";
import { iterate, openInput } from "../io/input.js";
import { warn } from "../io/warning.js";
import { detectCompression, HEADER_BYTES } from "../tfrecord/layout.js";
import { readLive } from "../tfrecord/live.js";
import { checkLimit } from "../wire/bytes.js";
import { openDirectory } from "./directory.js";
import { checkPath, type FileSource, openFile } from "./files.js";

/** A logged value, with the run that it belongs to: its folder, or `.` at the top. */
export type RunPoint = SummaryPoint & { run: string };

/** Options for `followLogDir`. */
export interface FollowOptions extends Omit<EventOptions, "compression" | "recover"> {
  /** Milliseconds between looks at the directory. Default: 500. */
  pollInterval?: number | undefined;
}

export async function findLogs(path: string, options: EventOptions | undefined): Promise<LogFile[]> {
  return logFiles((await stat(checkPath(path))).isDirectory() ? await openDirectory(path) : openFile(path), options);
}

/**
 * Yields every stored value of a log directory, or of one event file, run by run. A torn or corrupt file
 * gives what it has before the fault, and a warning that names it.
 */
export async function* readLogDir(path: string, options?: EventOptions): AsyncGenerator<RunPoint, void> {
  for (const [run, items] of readRuns(summaryView, await findLogs(path, options), options)) {
    for await (const point of items) yield Object.assign(point, { run });
  }
}

/** How far one file has been read. */
interface Progress {
  /** The file's size at the last look. */
  size: number;
  /** The end of its last whole record, and how many there have been. */
  offset: number;
  index: number;
  isFinished: boolean;
}

async function* newItems<Item>(
  view: View<Item>,
  file: FileSource,
  progress: Progress,
  plugins: Plugins,
  options: FollowOptions,
): AsyncGenerator<Item> {
  const { size } = await stat(file.path);
  if (size === progress.size) return;
  if (size < progress.offset) {
    warn(options, {
      code: "file-shrank",
      message: "the file has shrunk, so it is read again from its start",
      file: file.name,
    });
    Object.assign(progress, { offset: 0, index: 0 });
  }
  progress.size = size;
  const input = openInput({ name: file.name, source: file.slice(progress.offset, size) }, progress);
  const framing = points(view, plugins, options, file.name);
  if (
    progress.offset === 0 &&
    detectCompression(await peek(input, HEADER_BYTES, options.signal)) !== "none" &&
    size >= HEADER_BYTES
  ) {
    // A compressed log is an archive: it cannot be resumed, and nothing appends to it.
    progress.isFinished = true;
    return yield* readLive(input, options, () => framing);
  }
  // A torn last record is left for the next look.
  yield* iterate(() => [input, { next: framing.next, last: () => undefined }], options.signal);
  Object.assign(progress, { offset: input.buffer.offset, index: input.buffer.index });
}

/** Yields each new item with its run. `wantsRun` spares the reading of the others. */
export async function* follow<Item>(
  view: View<Item>,
  path: string,
  options: FollowOptions,
  wantsRun: (run: string) => boolean = () => true,
): AsyncGenerator<Item & { run: string }, void> {
  const { signal } = options;
  const pollInterval = checkLimit("pollInterval", options.pollInterval ?? 500);
  maxBytesOf(options);
  const isDirectory = (await stat(checkPath(path))).isDirectory();
  const progressByFile = new Map<string, Progress>();
  const pluginsByRun = new Map<string, Plugins>();
  try {
    for (;;) {
      const files = isDirectory ? (await openDirectory(path)).filter(({ name }) => isLogName(name)) : [openFile(path)];
      for (const file of files) {
        const run = isDirectory ? runOf(file.name) : ".";
        const progress = progressByFile.get(file.name) ?? { size: 0, offset: 0, index: 0, isFinished: !wantsRun(run) };
        const plugins = pluginsByRun.get(run) ?? new Map();
        progressByFile.set(file.name, progress);
        pluginsByRun.set(run, plugins);
        if (progress.isFinished) continue;
        try {
          for await (const item of newItems(view, file, progress, plugins, options))
            yield Object.assign(item as Item & object, { run });
        } catch (error) {
          // A file can vanish between the listing and the read, and may come back.
          if ((error as NodeJS.ErrnoException).code === "ENOENT") continue;
          progress.isFinished = true;
          warnUnreadable(error, file.name, options);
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
 * and new runs too. It waits on a torn last record, and ends quietly when `options.signal` aborts.
 */
export function followLogDir(path: string, options: FollowOptions = {}): AsyncGenerator<RunPoint, void> {
  return follow(summaryView, path, options);
}
