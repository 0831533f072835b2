// A dump is six record files of DebugEvents: tfdbg_events.SECONDS.HOST, then one of the suffixes below.
import { DebugEvent } from "../gen/tensorflow/core/protobuf/debug_event_mini.js";
import { type Files, namedFiles } from "../io/files.js";
import type { SourceOptions } from "../io/input.js";
import type { NamedSource } from "../io/source.js";
import type { WarningOptions } from "../io/warning.js";
import { decodePayload, records } from "../tfrecord/find-records.js";
import { readLive } from "../tfrecord/live.js";

const PARTS = ["metadata", "source_files", "stack_frames", "graphs", "execution", "graph_execution_traces"] as const;

export type Dump = Record<(typeof PARTS)[number], NamedSource>;

/** Options for reading a tfdbg dump. */
export interface DumpOptions extends SourceOptions, WarningOptions {
  /** Chooses among several dumps, by the name that its files share: `tfdbg_events.SECONDS.HOST`, folders included. */
  dump?: string | undefined;
}

/** The name that a dump's file shares with the others, and which of the six it is. */
export function splitDumpName(name: string): [dump: string, part: keyof Dump] | undefined {
  const match = /^(.*)\.(\w+?)(?:\.gz)?$/.exec(name);
  const part = PARTS.find((candidate) => candidate === match?.[2]);
  return (match && part && [match[1], part]) || undefined;
}

export function findDump(files: Files, chosen: string | undefined): Dump {
  const dumps = new Map<string, Partial<Dump>>();
  for (const file of namedFiles(files)) {
    const [name, part] = splitDumpName(file.name) ?? [];
    if (name !== undefined && part) dumps.set(name, { ...dumps.get(name), [part]: file });
  }
  // Other files end in ".metadata" too. They count only if nothing has the usual name.
  const usual = [...dumps.keys()].filter((name) => name.includes("tfdbg_events"));
  const names = usual.length > 0 ? usual : [...dumps.keys()];
  if (names.length === 0)
    throw new Error("there is no tfdbg dump here: no file is named like tfdbg_events.SECONDS.HOST.metadata");
  if (chosen === undefined && names.length > 1)
    throw new Error(`there are ${names.length} dumps here; choose one of: ${names.join(", ")}`);
  const name = chosen ?? names[0];
  const dump = dumps.get(name);
  if (!dump) throw new Error(`there is no dump named ${name}; choose one of: ${names.join(", ")}`);
  const missing = PARTS.filter((part) => !dump[part]).map((part) => `${name}.${part}`);
  if (missing.length > 0) throw new Error(`the dump is incomplete; missing: ${missing.join(", ")}`);
  return dump as Dump;
}

export function readEvents(file: NamedSource, options: DumpOptions | undefined): AsyncIterable<DebugEvent> {
  return readLive(file, options, (name) => records(options, name, decodePayload(DebugEvent)));
}
