/**
 * Profiles of TensorFlow and JAX: where the time went, and the trace for a timeline viewer.
 * @module tfproto/profile
 */
export { type ReadProfileOptions, readProfile } from "./read.js";
export { type ProfileRow, type SummarizeProfileOptions, summarizeProfile } from "./summary.js";
export { type ProfileTraceEvent, toTraceEvents, toTraceJson } from "./trace.js";
