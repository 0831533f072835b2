/**
 * What a file is, by its content.
 * @module tfproto/inspect
 */
export type { Format } from "./identify.js";
export { type Inspection, type InspectOptions, inspect } from "./inspect.js";
export type { FeatureSummary, FileSummary, GraphSummary } from "./summaries.js";
