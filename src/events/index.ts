/**
 * TensorBoard logs.
 * @module tfproto/events
 */
export { type LoadScalarsOptions, loadScalars, type ScalarCurve } from "./curves.js";
export { type EventOptions, type ReadValuesOptions, readScalars, readSummaries } from "./read.js";
export type { LogFiles } from "./runs.js";
export type { Bucket, Clip, Point, ScalarPoint, SummaryContent, SummaryPoint } from "./summaries.js";
export { EventWriter, type HistogramOptions, type LogOptions } from "./write.js";
