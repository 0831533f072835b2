// Finds the files of a run's hosts, each of which is a record file of DebugEvents.
import { DebugEvent } from "../gen/tensorflow/core/protobuf/debug_event_decode.js";
import { type Files, namedFiles } from "../io/files.js";
import type { SourceOptions } from "../io/input.js";
import type { NamedSource } from "../io/source.js";
import { type Warning, type WarningOptions, warnOfLoss } from "../io/warning.js";
import { DUMP_PARTS, type DumpPart, isDumpName, splitDumpName } from "../names/dumps.js";
import { baseName } from "../names/path.js";
import type { TensorOptions } from "../tensor/from-proto.js";
import { decodePayload, records } from "../tfrecord/find-records.js";
import { readLive } from "../tfrecord/live.js";
import type { DecodedSizeOptions } from "../wire/decoded-size.js";
import { DecodeError } from "../wire/errors.js";

const MOST_NAMES_LISTED = 20;

/** The files of one host. */
export type FileSet = Record<DumpPart, NamedSource>;

/** Options for reading a tfdbg dump. */
export interface DumpOptions extends SourceOptions, WarningOptions, TensorOptions, DecodedSizeOptions {
  /**
   * Chooses among several dumps, by the name that one host's files share: `tfdbg_events.SECONDS.HOST`, folders
   * included. The other hosts of that run are read too.
   */
  dump?: string | undefined;
  /** Skips damaged records, and tells `onWarning` of each. By default damage is an error. */
  recover?: boolean | undefined;
}

function readEvents(file: NamedSource, options: DumpOptions | undefined): AsyncIterableIterator<DebugEvent> {
  return readLive(file, options, (name) => records(options, name, decodePayload(DebugEvent, options)));
}

function fileSets(files: Files): Map<string, Partial<FileSet>> {
  const sets = new Map<string, Partial<FileSet>>();
  for (const file of namedFiles(files)) {
    const [name, part] = splitDumpName(file.name) ?? [];
    if (name !== undefined && part) sets.set(name, { ...sets.get(name), [part]: file });
  }
  return sets;
}

/** It is "" if the file does not say, as in the oldest dumps. */
async function readRunId(metadata: NamedSource, options: DumpOptions | undefined): Promise<string> {
  try {
    for await (const { what } of readEvents(metadata, options)) {
      if (what.case === "debugMetadata") return what.value.tfdbgRunId;
    }
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    const message = `cannot tell which run this host belongs to: ${error.detail}`;
    warnOfLoss(options, { code: "unreadable-file", message, file: metadata.name, offset: error.offset }, error);
  }
  return "";
}

/** The names of the file sets, run by run. */
async function groupByRun(sets: Map<string, Partial<FileSet>>, options: DumpOptions | undefined): Promise<string[][]> {
  // Other files end in ".metadata" too. They count only if nothing has the usual name.
  const hasUsual = [...sets.keys()].some(isDumpName);
  const names = [...sets.keys()].filter((name) => !hasUsual || isDumpName(name) || name === options?.dump);
  const runs = new Map<string, string[]>();
  const timesSeen = new Map<string, number>();
  for (const name of names) {
    const metadata = sets.get(name)?.metadata;
    const runId = metadata && names.length > 1 ? await readRunId(metadata, options) : "";
    // The same host of the same run, in another folder, is a copy of the dump and no further host.
    const host = `${runId} ${baseName(name)}`;
    const copy = timesSeen.get(host) ?? 0;
    timesSeen.set(host, copy + 1);
    const key = runId === "" ? `alone ${name}` : `${copy} ${runId}`;
    const run = runs.get(key) ?? [];
    run.push(name);
    runs.set(key, run);
  }
  return [...runs.values()];
}

/** The dumps among some files, each as the names of its hosts. Any of those names picks it, as the option `dump`. */
export async function listDumps(files: Files, options?: DumpOptions): Promise<string[][]> {
  return groupByRun(fileSets(files), options);
}

function choices(runs: string[][]): string {
  const names = runs.slice(0, MOST_NAMES_LISTED).map(([first]) => first);
  const rest = runs.length - names.length;
  return `choose one of: ${names.join(", ")}${rest > 0 ? `, and ${rest} more` : ""}`;
}

/** The files of one run, and how to read them. */
export class Dump {
  /** Whether `recover` has skipped any records so far. */
  hasGaps = false;

  constructor(
    readonly hosts: FileSet[],
    readonly options: DumpOptions | undefined,
  ) {}

  /** `onGap` is called where records were skipped. */
  read(file: NamedSource, onGap?: (gap: Warning) => void): AsyncIterableIterator<DebugEvent> {
    if (!this.options?.recover) return readEvents(file, this.options);
    const onWarning = (warning: Warning): void => {
      if (warning.code === "skipped-bytes") {
        this.hasGaps = true;
        onGap?.(warning);
      }
      this.options?.onWarning?.(warning);
    };
    return readEvents(file, { ...this.options, onWarning });
  }
}

/** The one run that is there, or the chosen one. */
export async function findDump(files: Files, options: DumpOptions | undefined): Promise<Dump> {
  const chosen = options?.dump;
  const sets = fileSets(files);
  const runs = await groupByRun(sets, options);
  if (runs.length === 0)
    throw new Error("there is no tfdbg dump here: no file is named like tfdbg_events.SECONDS.HOST.metadata");
  if (chosen === undefined && runs.length > 1) throw new Error(`there are ${runs.length} dumps here; ${choices(runs)}`);
  const run = runs.find((hosts) => chosen === undefined || hosts.includes(chosen));
  if (!run) throw new Error(`there is no dump named ${chosen}; ${choices(runs)}`);
  const missing = run.flatMap((name) =>
    DUMP_PARTS.filter((part) => !sets.get(name)?.[part]).map((part) => `${name}.${part}`),
  );
  if (missing.length > 0) throw new Error(`the dump is incomplete; missing: ${missing.join(", ")}`);
  const hosts = run.map((name) => sets.get(name) as FileSet);
  return new Dump(hosts, options);
}
