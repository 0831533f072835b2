/**
 * TFRecord files, and the Examples in them.
 * @module tfproto/tfrecord
 */
export type { Compression } from "../io/inflate.js";
export {
  type FeatureValue,
  type FeatureValues,
  fromExample,
  fromSequenceExample,
  type ObjectHolding,
  type Row,
  type RowInput,
  type SequenceRow,
  type SequenceRowInput,
  type SequenceSpec,
  toExample,
  toSequenceExample,
} from "./examples.js";
export type { RecordOptions } from "./find-records.js";
export {
  type ReadRecordsOptions,
  RecordDecoder,
  type RecordDecoderOptions,
  type RecordSource,
  readMessages,
  readRecords,
} from "./read.js";
export {
  type Batch,
  type ColumnOf,
  type KindArrays,
  type RaggedColumn,
  type ReadColumnsOptions,
  readColumns,
} from "./read-columns.js";
export { buildIndex, formatIndex, type IndexEntry, parseIndex, readRecordAt, type Sliceable } from "./record-index.js";
export { formatRow } from "./rows/format-row.js";
export { parseRow } from "./rows/parse-row.js";
export type { ShuffleOptions } from "./shuffle-buffer.js";
export type { FeatureInput, FeatureSpec, KindValues, Spec, ValueInput } from "./spec.js";
export { type SummarizeExamplesOptions, summarizeExamples } from "./statistics/summarize.js";
export type {
  ExampleStatistics,
  FeatureKindUse,
  FeatureStatistics,
  ValueCount,
  ValueHistogram,
  ValueSpread,
} from "./statistics/types.js";
export { RecordWriter, type RecordWriterOptions } from "./write.js";
