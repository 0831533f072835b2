import type { Execution, GraphExecutionTrace } from "../gen/tensorflow/core/protobuf/debug_event_decode.js";
import type { Files } from "../io/files.js";
import { warn } from "../io/warning.js";
import { locate } from "../wire/errors.js";
import { type DumpOptions, findDump } from "./dump.js";
import { factsOf, modeName, type TensorFacts } from "./health.js";
import { type Program, readProgram, type SourceLine } from "./program.js";
import { type Moment, timeline } from "./timeline.js";

/** One output of one run of an op in a graph. What the dump has not yet recorded of the op is null. */
export interface Trace extends TensorFacts {
  /** Its position among the dump's traces, counted from 0. */
  traceIndex: number;
  graphName: string | null;
  opName: string;
  opType: string | null;
  outputSlot: number;
  /** The innermost frame in the user's own program, outside TensorFlow, Keras and `site-packages`. */
  source: SourceLine | null;
  /** The dump's mode, such as `FULL_HEALTH`. */
  mode: string;
  deviceName: string;
  /** Seconds since 1970. */
  wallTime: number;
}

/**
 * The output of an op that ran eagerly, outside any graph. Its `outputSlot` is -1 if the dump does not say which
 * output it is, as when `tensor_dtypes` left some out, or if the op has none.
 */
export interface EagerOutput extends Omit<Trace, "traceIndex" | "opName" | "deviceName"> {
  traceIndex: null;
  opName: null;
}

export const UNKNOWN_SLOT = -1;

/** Joins what ran to its op and source line. It numbers the traces, so it must be given them in order. */
export class Joiner {
  #traceCount = 0;

  constructor(
    private readonly program: Program,
    private readonly options: DumpOptions | undefined,
  ) {}

  outputsOf({ event: { what, wallTime }, file, index }: Moment): (Trace | EagerOutput)[] {
    try {
      if (what.case === "graphExecutionTrace") return [this.#trace(what.value, wallTime)];
      return what.case === "execution" ? this.#eagerOutputs(what.value, wallTime) : [];
    } catch (error) {
      throw locate(error, { file, index });
    }
  }

  #trace(stored: GraphExecutionTrace, wallTime: number): Trace {
    const { tfdbgContextId, opName, outputSlot, tensorDebugMode, tensorProto, deviceName } = stored;
    const op = this.program.ops.get(tfdbgContextId)?.get(opName);
    return {
      traceIndex: this.#traceCount++,
      graphName: op?.graphName ?? null,
      opName,
      opType: op?.opType ?? null,
      outputSlot,
      source: op?.source ? { ...op.source } : null,
      mode: modeName(tensorDebugMode),
      ...factsOf(tensorDebugMode, tensorProto, this.options),
      deviceName,
      wallTime,
    };
  }

  /** An op that recorded no tensor still gives one entry, which shows that it ran. */
  #eagerOutputs(stored: Execution, wallTime: number): EagerOutput[] {
    const { opType, numOutputs, codeLocation, tensorDebugMode, tensorProtos } = stored;
    const source = this.program.sourceOf(codeLocation);
    const tensors = tensorProtos.length > 0 ? tensorProtos : [undefined];
    return tensors.map((tensor, position) => ({
      traceIndex: null,
      graphName: null,
      opName: null,
      opType,
      // An output that was filtered out leaves no gap, so a position is a slot only if all are there.
      outputSlot: tensors.length === numOutputs ? position : UNKNOWN_SLOT,
      source: source && { ...source },
      mode: modeName(tensorDebugMode),
      ...factsOf(tensorDebugMode, tensor, this.options),
      wallTime,
    }));
  }
}

async function* readOutputs(
  files: Files,
  part: "graph_execution_traces" | "execution",
  options: DumpOptions | undefined,
): AsyncGenerator<Trace | EagerOutput, void> {
  const dump = await findDump(files, options);
  const program = await readProgram(dump);
  const joiner = new Joiner(program, options);
  const parts = dump.hosts.map((host) => host[part]);
  const kind = part === "execution" ? part : "graphExecutionTrace";
  for await (const moment of timeline(dump, parts, program, (warning) => warn(options, warning))) {
    if (moment.event.what.case !== kind) continue;
    for (const output of joiner.outputsOf(moment)) yield output;
  }
}

/**
 * Yields the graph traces of all a run's hosts in the order that they ran, each joined to its op and source line.
 * A dump that is still being written gives what is there, and a warning for each torn file.
 */
export function readTraces(files: Files, options?: DumpOptions): AsyncGenerator<Trace, void> {
  return readOutputs(files, "graph_execution_traces", options) as AsyncGenerator<Trace, void>;
}

/** Like `readTraces`, for the ops that ran eagerly. A call of a `tf.function` is one of them. */
export function readEagerOutputs(files: Files, options?: DumpOptions): AsyncGenerator<EagerOutput, void> {
  return readOutputs(files, "execution", options) as AsyncGenerator<EagerOutput, void>;
}
