/**
 * Dumps of TensorFlow's debugger: which op first made a NaN, and on which line.
 * @module tfproto/tfdbg
 */
export { type DumpOptions, listDumps } from "./dump.js";
export { type FirstNonFiniteOptions, firstNonFinite } from "./first.js";
export type { TensorFacts } from "./health.js";
export type { SourceLine } from "./program.js";
export { type EagerOutput, readEagerOutputs, readTraces, type Trace } from "./traces.js";
