/**
 * What a file is, by its content.
 * @module tfproto/inspect
 */
export type { Format } from "./identify.js";
export { type Inspection, inspect } from "./inspect.js";
export type { FeatureSummary } from "./kinds/examples.js";
export type { GraphSummary } from "./kinds/model.js";
export type { FileKind, FileSummary } from "./kinds/registry.js";
export type { InspectOptions } from "./summarize.js";
