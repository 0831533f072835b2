import type { Files } from "../io/files.js";
import { locate } from "../wire/errors.js";
import { type Dump, type DumpOptions, findDump, readEvents } from "./dump.js";
import { factsOf, modeName, type TensorFacts } from "./health.js";
import { type Program, readProgram, type SourceLine } from "./program.js";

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

/** The output of an op that ran eagerly, outside any graph. */
export interface EagerOutput extends Omit<Trace, "traceIndex" | "opName" | "deviceName"> {
  traceIndex: null;
  opName: null;
}

async function* tracesOf(dump: Dump, program: Program, options: DumpOptions | undefined): AsyncGenerator<Trace, void> {
  const file = dump.graph_execution_traces;
  let traceIndex = 0;
  try {
    for await (const { what, wallTime } of readEvents(file, options)) {
      if (what.case !== "graphExecutionTrace") continue;
      const { tfdbgContextId, opName, outputSlot, tensorDebugMode, tensorProto, deviceName } = what.value;
      const op = program.ops.get(tfdbgContextId)?.get(opName);
      yield {
        traceIndex,
        graphName: op?.graphName ?? null,
        opName,
        opType: op?.opType ?? null,
        outputSlot,
        source: op?.source ? { ...op.source } : null,
        mode: modeName(tensorDebugMode),
        ...factsOf(tensorDebugMode, tensorProto),
        deviceName,
        wallTime,
      };
      traceIndex++;
    }
  } catch (error) {
    throw locate(error, { file: file.name, index: traceIndex });
  }
}

async function* eagerOutputsOf(
  dump: Dump,
  program: Program,
  options: DumpOptions | undefined,
): AsyncGenerator<EagerOutput> {
  for await (const { what, wallTime } of readEvents(dump.execution, options)) {
    if (what.case !== "execution") continue;
    const { opType, codeLocation, tensorDebugMode, tensorProtos } = what.value;
    const op = { traceIndex: null, graphName: null, opName: null, opType };
    for (let outputSlot = 0; outputSlot < Math.max(tensorProtos.length, 1); outputSlot++) {
      const facts = factsOf(tensorDebugMode, tensorProtos[outputSlot]);
      yield {
        ...op,
        outputSlot,
        source: program.sourceOf(codeLocation),
        mode: modeName(tensorDebugMode),
        ...facts,
        wallTime,
      };
    }
  }
}

/**
 * Yields a dump's graph traces in the order that they ran, each joined to its op and source line.
 * A dump that is still being written gives what is there, and a warning for each torn file.
 */
export async function* readTraces(files: Files, options?: DumpOptions): AsyncGenerator<Trace, void> {
  const dump = findDump(files, options?.dump);
  yield* tracesOf(dump, await readProgram(dump, options), options);
}

/**
 * The first trace with a NaN or an infinity. If no trace has one, the first eager output that does; and if there
 * is none, null. It rejects when the dump cannot tell, as in `SHAPE` mode, so null does mean healthy.
 */
export async function firstNonFinite(files: Files, options?: DumpOptions): Promise<Trace | EagerOutput | null> {
  const dump = findDump(files, options?.dump);
  const program = await readProgram(dump, options);
  let hasHealth = false;
  let blindMode: string | undefined;
  for await (const trace of tracesOf(dump, program, options)) {
    if (trace.nonFinite) return trace;
    if (trace.nonFinite === null) blindMode = trace.mode;
    else hasHealth = true;
  }
  if (blindMode) throw cannotTell(blindMode);
  // Eager outputs that are not floats are never summarised, so one without health data proves nothing.
  for await (const output of eagerOutputsOf(dump, program, options)) {
    if (output.nonFinite) return output;
    if (output.nonFinite === null) blindMode = output.mode;
    else hasHealth = true;
  }
  if (hasHealth) return null;
  throw blindMode
    ? cannotTell(blindMode)
    : new Error("cannot tell whether there was a NaN: the dump has recorded no tensors yet");
}

function cannotTell(mode: string): Error {
  const advice = "dump again with CURT_HEALTH, CONCISE_HEALTH, FULL_HEALTH or FULL_TENSOR";
  return new Error(`cannot tell whether there was a NaN: this ${mode} dump has no health data; ${advice}`);
}
