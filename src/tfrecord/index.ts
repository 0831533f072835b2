/**
 * TFRecord files, and the Examples in them.
 * @module tfproto/tfrecord
 */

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
} from "../example/examples.js";
export {
  type Batch,
  type ColumnOf,
  type KindArrays,
  type RaggedColumn,
  type ReadColumnsOptions,
  readColumns,
} from "../example/read-columns.js";
export { formatRow } from "../example/rows/format-row.js";
export { parseRow } from "../example/rows/parse-row.js";
export type { FeatureInput, FeatureSpec, KindValues, Spec, ValueInput } from "../example/spec.js";
export { type SummarizeExamplesOptions, summarizeExamples } from "../example/statistics/summarize.js";
export type {
  ExampleStatistics,
  FeatureKindUse,
  FeatureStatistics,
  ValueCount,
  ValueHistogram,
  ValueSpread,
} from "../example/statistics/types.js";
export type { Compression } from "../io/zlib/inflate.js";
export type { RecordOptions } from "./find-records.js";
export {
  type ReadRecordsOptions,
  RecordDecoder,
  type RecordDecoderOptions,
  type RecordSource,
  readMessages,
  readRecords,
} from "./read.js";
export { buildIndex, formatIndex, type IndexEntry, parseIndex, readRecordAt, type Sliceable } from "./record-index.js";
export type { ShuffleOptions } from "./shuffle-buffer.js";
export { RecordWriter, type RecordWriterOptions } from "./write.js";
