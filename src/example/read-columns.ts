// Examples straight from their bytes to columns, with no message in between.
import type { ChunkBuffer } from "../io/chunk-buffer.js";
import { type ReadRecordsOptions, type RecordSource, readPayloads } from "../tfrecord/read.js";
import type { ShuffleOptions } from "../tfrecord/shuffle-buffer.js";
import { type DecodedSizeOptions, maxDecodedBytesOf } from "../wire/decoded-size.js";
import { DecodeError, describe, locate, NO_OFFSET } from "../wire/errors.js";
import { Reader } from "../wire/reader.js";
import { ByteKeys } from "./byte-keys.js";
import { type Column, createColumn } from "./column-builder.js";
import { EntryCursor, FEATURES_TAG, RECURSION_LIMIT } from "./example-bytes.js";
import { type FeatureSpec, rulesOf, type Spec } from "./spec.js";

/** How a batch holds each kind's values. Later releases may add kinds. */
export interface KindArrays {
  int64: BigInt64Array;
  int32: Int32Array;
  float: Float32Array;
  bytes: Uint8Array[];
  string: string[];
}

/** A feature of variable length. Row `i` has the values from `offsets[i]` up to `offsets[i + 1]`. */
export interface RaggedColumn<Values> {
  values: Values;
  offsets: Uint32Array;
}

/** One feature of a batch. A feature of fixed length is its rows' values, end to end. */
export type ColumnOf<Of extends FeatureSpec> = Of extends { length: "variable" }
  ? RaggedColumn<KindArrays[Of["kind"]]>
  : KindArrays[Of["kind"]];

/** Consecutive Examples, by column. */
export interface Batch<Of extends Spec> {
  rows: number;
  columns: { -readonly [Name in keyof Of]: ColumnOf<Of[Name]> };
}

/** Options for `readColumns`. */
export interface ReadColumnsOptions extends ReadRecordsOptions, ShuffleOptions, DecodedSizeOptions {
  /** Rows in each batch but the last. Default: 256. */
  batchSize?: number | undefined;
}

class BatchBuilder {
  rows = 0;
  readonly #columns: Column[];
  readonly #byName = new ByteKeys<Column>();
  readonly #entries = new EntryCursor(FEATURES_TAG);

  constructor(
    spec: Spec,
    batchSize: number,
    private readonly maxDecodedBytes: number,
  ) {
    this.#columns = Array.from(rulesOf(spec).values(), (rule) => createColumn(rule, batchSize));
    for (const column of this.#columns) this.#byName.add(new TextEncoder().encode(column.rule.name), column);
  }

  add(buffer: ChunkBuffer, start: number, end: number): void {
    const r = new Reader(buffer, start, end, RECURSION_LIMIT, this.maxDecodedBytes);
    try {
      this.#readFeatures(r);
      for (const column of this.#columns) column.endRow(r);
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      if (error.offset === NO_OFFSET) throw new DecodeError(error.code, buffer.offset, error.detail);
      throw locate(error, { path: error.path?.replace("Features", "Example.features") ?? "tensorflow.Example" });
    }
    this.rows++;
  }

  /** A feature that the spec does not name is stepped over, whatever its key and its value hold. */
  #readFeatures(r: Reader): void {
    const entries = this.#entries;
    entries.rewind(r.pos, r.end);
    while (entries.next(r)) this.#byName.get(r.view, entries.keyStart, entries.keyEnd)?.read(r, entries);
  }

  take<Of extends Spec>(): Batch<Of> {
    const batch = {
      rows: this.rows,
      columns: Object.fromEntries(this.#columns.map((column) => [column.rule.name, column.take(this.rows)])),
    };
    this.rows = 0;
    return batch as Batch<Of>;
  }
}

/**
 * Yields Examples in batches of typed arrays, as `tf.io.parse_example` does. Batches run on from one file to the next.
 * A feature that is missing, or of the wrong kind or length, is a `DecodeError` that names it, the file and the
 * record; the rows before it come first.
 */
export async function* readColumns<const Of extends Spec>(
  source: RecordSource,
  spec: Of,
  options?: ReadColumnsOptions,
): AsyncGenerator<Batch<Of>, void> {
  const batchSize = options?.batchSize ?? 256;
  if (!Number.isInteger(batchSize) || batchSize < 1)
    throw new RangeError(`batchSize must be a whole number, 1 or more, got ${describe(batchSize)}`);
  const builder = new BatchBuilder(spec, batchSize, maxDecodedBytesOf(options));
  const addRow = (buffer: ChunkBuffer, start: number, end: number): Batch<Of> | undefined => {
    builder.add(buffer, start, end);
    return builder.rows === batchSize ? builder.take() : undefined;
  };
  try {
    yield* readPayloads(source, options, addRow);
  } catch (error) {
    if (builder.rows > 0 && !options?.signal?.aborted) yield builder.take();
    throw error;
  }
  if (builder.rows > 0) yield builder.take();
}
