import type { Files } from "../io/files.js";
import { warnOfLoss } from "../io/warning.js";
import { DecodeError, refuse } from "../wire/errors.js";
import { type DumpOptions, findDump } from "./dump.js";
import type { TensorFacts } from "./health.js";
import { readProgram } from "./program.js";
import { type Moment, timeline } from "./timeline.js";
import { type EagerOutput, Joiner, type Trace } from "./traces.js";

/** Options for `firstNonFinite`. */
export interface FirstNonFiniteOptions extends DumpOptions {
  /** Looks for one of the two alone: a mask may be infinite on purpose. Default: either. */
  only?: "nan" | "infinity" | undefined;
}

function isWanted(facts: TensorFacts, only: FirstNonFiniteOptions["only"]): boolean {
  if (!facts.nonFinite) return false;
  if (only === undefined) return true;
  const { nan, negativeInfinity = 0, positiveInfinity = 0 } = facts;
  if (nan === undefined) {
    const advice = "dump again with CONCISE_HEALTH, FULL_HEALTH or FULL_TENSOR";
    throw new Error(`cannot tell a NaN from an infinity in a CURT_HEALTH dump; ${advice}`);
  }
  return only === "nan" ? nan > 0 : negativeInfinity + positiveInfinity > 0;
}

/** What the tensors so far show of whether a dump can be called healthy. */
class Coverage {
  #hasHealth = false;
  #hasTraces = false;
  #hasCalls = false;
  #blindTraceMode: string | undefined;
  #blindEagerMode: string | undefined;

  see({ traceIndex, opType, nonFinite, mode }: Trace | EagerOutput): void {
    if (traceIndex !== null) this.#hasTraces = true;
    else if (opType?.startsWith("__inference_")) this.#hasCalls = true;
    if (nonFinite !== null) this.#hasHealth = true;
    else if (traceIndex === null) this.#blindEagerMode = mode;
    else this.#blindTraceMode = mode;
  }

  /** Throws unless finding nothing means that there was nothing. */
  check(options: DumpOptions | undefined): void {
    // Eager outputs that are not floats are never summarised, so one without health data proves nothing.
    const blindMode = this.#blindTraceMode ?? (this.#hasHealth ? undefined : this.#blindEagerMode);
    if (blindMode) {
      const advice = "dump again with CURT_HEALTH, CONCISE_HEALTH, FULL_HEALTH or FULL_TENSOR";
      throw new Error(`cannot tell whether there was a NaN: this ${blindMode} dump has no health data; ${advice}`);
    }
    if (!this.#hasHealth) throw new Error("cannot tell whether there was a NaN: the dump has recorded no tensors yet");
    if (this.#hasCalls && !this.#hasTraces) {
      const message =
        "functions were called, but the dump has no traces from inside them; another host's files may be missing";
      warnOfLoss(options, { code: "left-out", message });
    }
  }
}

/** Only the whole of a dump shows whether its buffer was full. */
async function skipRest(moments: AsyncIterator<Moment>, options: DumpOptions | undefined): Promise<void> {
  try {
    while (!(await moments.next()).done);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    const { message, file, offset } = error;
    warnOfLoss(options, { code: "unreadable-file", message, file, offset }, error);
  }
}

/**
 * The first output in time that has a NaN or an infinity, in a graph or eager, on any host; or null if there is none.
 * It rejects when the dump cannot tell, as in `SHAPE` mode. It also rejects when a part of the run seems to be missing,
 * unless `onWarning` is given.
 */
export async function firstNonFinite(
  files: Files,
  options?: FirstNonFiniteOptions,
): Promise<Trace | EagerOutput | null> {
  const only = options?.only;
  if (only !== undefined && only !== "nan" && only !== "infinity")
    refuse('"nan" or "infinity" for the option "only"', only);
  const dump = await findDump(files, options);
  const program = await readProgram(dump);
  const joiner = new Joiner(program, options);
  const coverage = new Coverage();
  const parts = dump.hosts.flatMap((host) => [host.graph_execution_traces, host.execution]);
  // Without the start of the run, the first that was kept may only have inherited its NaN.
  const moments = timeline(dump, parts, program, (warning) => warnOfLoss(options, warning));
  for await (const moment of moments) {
    for (const output of joiner.outputsOf(moment)) {
      coverage.see(output);
      if (!isWanted(output, only)) continue;
      await skipRest(moments, options);
      return output;
    }
  }
  coverage.check(options);
  return null;
}
