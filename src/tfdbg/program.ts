// What a dump says of the program: its ops, and the source line that made each.
import type { CodeLocation } from "../gen/tensorflow/core/protobuf/debug_event_decode.js";
import type { Warning } from "../io/warning.js";
import type { Dump, FileSet } from "./dump.js";

/** A line of the user's program. */
export interface SourceLine {
  file: string;
  /** Counted from 1. */
  line: number;
  func: string;
  /** Null if the dump does not hold the file's text. */
  text: string | null;
}

export interface Op {
  readonly opType: string;
  readonly graphName: string;
  readonly source: SourceLine | null;
  /** The ops of the same graph whose outputs it takes. */
  readonly inputs: Op[];
}

export interface Program {
  /** By graph id, then op name: names repeat across graphs. */
  readonly ops: Map<string, Map<string, Op>>;
  /** By id, when each of the user's frames first ran, for those that made no op of a graph. */
  readonly eagerFrameTimes: ReadonlyMap<string, number>;
  sourceOf(location: CodeLocation | undefined): SourceLine | null;
}

/** A folder that is merely called `tensorflow` or `keras` may well be the user's, so these go by what is inside. */
const LIBRARY_PATHS = [
  /(^|\/)(site|dist)-packages\//,
  /(^|\/)tensorflow(_core|_estimator)?\/(python|core|compiler|lite|dtensor|_api)\//,
  /(^|\/)(tf_)?keras\/(src|api|engine|layers|backend|utils|optimizers|losses|metrics|activations|saving|mixed_precision)(\/|\.py$)/,
  /(^|\/)lib(64)?\/python\d[\d.]*\//,
  /(^|\/)Python\d+\/Lib\//,
  // Code with no file has a name in angle brackets, and TensorFlow puts the working folder before it.
  /(^|\/)(__autograph_generated_file|<frozen |<decorator-gen-|<__array_function__ )/,
];

function isLibraryPath(path: string): boolean {
  const slashed = path.replaceAll("\\", "/");
  return LIBRARY_PATHS.some((pattern) => pattern.test(slashed));
}

interface Frame {
  readonly id: string;
  readonly source: SourceLine;
  readonly wallTime: number;
}

/** The frames that lie in the user's files. */
async function* userFrames(dump: Dump, host: FileSet): AsyncGenerator<Frame, void> {
  // A frame names its file by position. Library files keep their place, but not their text.
  const files: ({ filePath: string; lines: string[] } | undefined)[] = [];
  let isPlaceKnown = true;
  const keepPlaces = ({ records }: Warning): void => {
    if (records === undefined) isPlaceKnown = false;
    else files.length += records;
  };
  for await (const { what } of dump.read(host.source_files, keepPlaces)) {
    if (!isPlaceKnown) break;
    if (what.case === "sourceFile") files.push(isLibraryPath(what.value.filePath) ? undefined : what.value);
  }
  for await (const { what, wallTime } of dump.read(host.stack_frames)) {
    if (what.case !== "stackFrameWithId" || !what.value.fileLineCol) continue;
    const { fileIndex, line, func } = what.value.fileLineCol;
    const file = files[fileIndex];
    if (!file) continue;
    const source = { file: file.filePath, line, func, text: file.lines[line - 1] ?? null };
    yield { id: what.value.id, source, wallTime };
  }
}

/** One host may define a graph that another runs, so they share one program. */
export async function readProgram(dump: Dump): Promise<Program> {
  const frames = new Map<string, SourceLine>();
  const eagerFrameTimes = new Map<string, number>();
  for (const host of dump.hosts) {
    for await (const { id, source, wallTime } of userFrames(dump, host)) {
      frames.set(id, source);
      eagerFrameTimes.set(id, wallTime);
    }
  }
  const sourceOf: Program["sourceOf"] = (location) => {
    const innermost = location?.stackFrameIds.findLast((id) => frames.has(id));
    return innermost === undefined ? null : (frames.get(innermost) ?? null);
  };
  const ops: Program["ops"] = new Map();
  for (const host of dump.hosts) {
    for await (const { what } of dump.read(host.graphs)) {
      if (what.case !== "graphOpCreation") continue;
      const { graphId, graphName, opName, opType, inputNames, codeLocation } = what.value;
      const graph = ops.get(graphId) ?? new Map<string, Op>();
      const inputs = inputNames.flatMap((name) => graph.get(name.replace(/:\d+$/, "")) ?? []);
      ops.set(graphId, graph.set(opName, { opType, graphName, source: sourceOf(codeLocation), inputs }));
      for (const id of codeLocation?.stackFrameIds ?? []) eagerFrameTimes.delete(id);
    }
  }
  return { ops, eagerFrameTimes, sourceOf };
}
