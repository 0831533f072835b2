// TensorFlow keeps only a host's latest traces, and as many eager ops, in circular buffers. A dump records neither
// their size nor that they overflowed, but what is left of a run contradicts itself in a few ways.
import type { Execution, GraphExecutionTrace } from "../gen/tensorflow/core/protobuf/debug_event_decode.js";
import type { Warning } from "../io/warning.js";
import { dumpHostOf } from "../names/dumps.js";
import type { Op, Program } from "./program.js";

const DEFAULT_BUFFER = 1000;

/** A file that has been read to its end, and how many records it has. */
export interface FileCount {
  readonly file: string;
  readonly count: number;
}

/** A host's two buffers have one size, so a longer file of the same host shows that it is not the default. */
function fileOfDefaultSize(files: readonly FileCount[]): string | undefined {
  const longer = new Set(files.filter(({ count }) => count > DEFAULT_BUFFER).map(({ file }) => dumpHostOf(file)));
  return files.find(({ file, count }) => count === DEFAULT_BUFFER && !longer.has(dumpHostOf(file)))?.file;
}

/** Is shown what ran, in order of time, and then tells whether the start of the run is missing. */
export class BufferWatch {
  /** The graphs that were called before the first trace. A call is recorded after its graph's traces. */
  readonly #calledEarly = new Set<string>();
  readonly #runCounts = new Map<Op, number>();
  readonly #unusedFrames: Map<string, number>;
  #hasTraces = false;
  #hasCallWithoutTraces = false;
  #firstEagerTime = Number.NEGATIVE_INFINITY;

  constructor(private readonly program: Program) {
    this.#unusedFrames = new Map(program.eagerFrameTimes);
  }

  seeEager({ graphId, codeLocation }: Execution, wallTime: number): void {
    if (this.#firstEagerTime === Number.NEGATIVE_INFINITY) this.#firstEagerTime = wallTime;
    if (graphId && !this.#hasTraces) this.#calledEarly.add(graphId);
    for (const id of codeLocation?.stackFrameIds ?? []) this.#unusedFrames.delete(id);
  }

  seeTrace({ tfdbgContextId, opName, outputSlot }: GraphExecutionTrace): void {
    this.#hasTraces = true;
    this.#hasCallWithoutTraces ||= this.#calledEarly.has(tfdbgContextId);
    const op = outputSlot === 0 && this.program.ops.get(tfdbgContextId)?.get(opName);
    if (op) this.#runCounts.set(op, (this.#runCounts.get(op) ?? 0) + 1);
  }

  /** A dump with gaps contradicts itself for that reason alone, so only the length of its files counts. */
  warningIfFull(files: readonly FileCount[], hasGaps: boolean): Warning | undefined {
    const file = fileOfDefaultSize(files);
    if (file === undefined && hasGaps) return undefined;
    const sign = file === undefined ? this.#contradiction() : `it holds exactly ${DEFAULT_BUFFER} records`;
    if (sign === undefined) return undefined;
    const message = `${sign}, so TensorFlow's circular buffer was probably full and the earliest ops are missing; dump again with circular_buffer_size=-1`;
    return { code: "full-buffer", message, file };
  }

  #contradiction(): string | undefined {
    if (this.#hasCallWithoutTraces) return "functions were called before the first trace that was kept";
    if (this.#hasOpAheadOfItsInput()) return "an op has more traces than its input has";
    if ([...this.#unusedFrames.values()].some((wallTime) => wallTime < this.#firstEagerTime))
      return "a line of the program ran before the first eager op that was kept";
    return undefined;
  }

  /** A run that is cut off at its end never shows this. An input with no traces at all may have been filtered out. */
  #hasOpAheadOfItsInput(): boolean {
    for (const [op, count] of this.#runCounts) {
      if (op.inputs.some((input) => (this.#runCounts.get(input) ?? count) < count)) return true;
    }
    return false;
  }
}
