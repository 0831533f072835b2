// Each host of a tfdbg run writes six record files: tfdbg_events.SECONDS.HOST, then a dot and one of the parts below.
import { baseName } from "./path.js";

export const DUMP_PARTS = [
  "metadata",
  "source_files",
  "stack_frames",
  "graphs",
  "execution",
  "graph_execution_traces",
] as const;

export type DumpPart = (typeof DUMP_PARTS)[number];

/** Whether a file, or the name that a host's files share, has the word that TensorFlow puts in it. */
export function isDumpName(name: string): boolean {
  return baseName(name).includes("tfdbg_events");
}

/** The name that a host's file shares with the others, and which of the six it is. The file may have been renamed. */
export function splitDumpName(name: string): [host: string, part: DumpPart] | undefined {
  const match = /^(.*)\.(\w+)$/s.exec(name.replace(/\.gz$/i, ""));
  const part = DUMP_PARTS.find((candidate) => candidate === match?.[2]);
  // macOS keeps a file's attributes beside it, in ._NAME.
  return match && part && !baseName(name).startsWith("._") ? [match[1], part] : undefined;
}

/** The name that a host's files share, given one of them or that name itself. */
export function dumpHostOf(name: string): string {
  return splitDumpName(name)?.[0] ?? name;
}
