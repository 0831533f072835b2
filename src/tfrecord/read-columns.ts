// Examples straight from their bytes to columns, with no message in between.
import { Example } from "../gen/tensorflow/core/example/example_mini.js";
import type { ChunkBuffer } from "../io/chunk-buffer.js";
import type { ByteSource } from "../io/source.js";
import { DecodeError, describe, NO_OFFSET } from "../wire/errors.js";
import { readString } from "../wire/read-string.js";
import { Reader } from "../wire/reader.js";
import { Column, enterSoleField } from "./column-builder.js";
import { decodePayload, records } from "./find-records.js";
import { type ReadRecordsOptions, readFramed } from "./read.js";
import { type FeatureSpec, rulesOf, type Spec, valuesOf } from "./spec.js";

/** How a batch holds each kind's values. */
export interface KindArrays {
  int64: BigInt64Array;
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
export interface ReadColumnsOptions extends ReadRecordsOptions {
  /** Rows in each batch but the last. Default: 256. */
  batchSize?: number | undefined;
}

/** `Example.features`, `Features.feature` and a map entry's key all have this tag. */
const FIRST_FIELD_TAG = 0x0a;
const ENTRY_VALUE_TAG = 0x12;

class BatchBuilder {
  rows = 0;
  readonly #columns: Column[];
  readonly #byName: Map<string, Column>;
  readonly #decode = decodePayload(Example);

  constructor(spec: Spec) {
    this.#columns = rulesOf(spec).map((rule) => new Column(rule));
    this.#byName = new Map(this.#columns.map((column) => [column.rule.name, column]));
  }

  add(buffer: ChunkBuffer, start: number, end: number): void {
    if (!this.#addPlain(new Reader(buffer, start, end, 0))) this.#addDecoded(buffer, start, end);
    for (const column of this.#columns) column.commit();
    this.rows++;
  }

  /** Handles the layout that TensorFlow writes, in any key order. Returns false for any other, and for any fault. */
  #addPlain(r: Reader): boolean {
    try {
      if (!this.#findFeatures(r)) return false;
      for (const column of this.#columns) {
        if (column.start < 0) column.append(valuesOf(column.rule, undefined));
        else if (!column.readFeature(r)) return false;
      }
      return true;
    } catch {
      return false;
    }
  }

  #findFeatures(r: Reader): boolean {
    for (const column of this.#columns) column.start = -1;
    if (!enterSoleField(r, FIRST_FIELD_TAG)) return false;
    const { bytes, end } = r;
    while (r.pos < end) {
      if (bytes[r.pos++] !== FIRST_FIELD_TAG) return false;
      const entrySize = r.length();
      r.end = r.pos + entrySize;
      if (bytes[r.pos++] !== FIRST_FIELD_TAG) return false;
      const column = this.#byName.get(readString(r));
      if (!enterSoleField(r, ENTRY_VALUE_TAG)) return false;
      if (column) {
        column.start = r.pos;
        column.end = r.end;
      }
      r.pos = r.end;
      r.end = end;
    }
    return true;
  }

  /** Handles every valid layout, and is the one source of errors. */
  #addDecoded(buffer: ChunkBuffer, start: number, end: number): void {
    const features = this.#decode(buffer, start, end).features?.feature ?? {};
    try {
      for (const column of this.#columns) {
        const { name } = column.rule;
        column.rollBack();
        column.append(valuesOf(column.rule, Object.hasOwn(features, name) ? features[name] : undefined));
      }
    } catch (error) {
      throw error instanceof DecodeError && error.offset === NO_OFFSET
        ? new DecodeError(error.code, buffer.offset, error.detail)
        : error;
    }
  }

  take<Of extends Spec>(): Batch<Of> {
    const batch = {
      rows: this.rows,
      columns: Object.fromEntries(this.#columns.map((column) => [column.rule.name, column.take()])),
    };
    this.rows = 0;
    return batch as Batch<Of>;
  }
}

/**
 * Yields a file's Examples in batches of typed arrays, as `tf.io.parse_example` does. A feature that is missing,
 * or of the wrong kind or length, is a `DecodeError` that names it and the record; the rows before it come first.
 */
export async function* readColumns<const Of extends Spec>(
  source: ByteSource,
  spec: Of,
  options?: ReadColumnsOptions,
): AsyncGenerator<Batch<Of>, void> {
  const batchSize = options?.batchSize ?? 256;
  if (!Number.isInteger(batchSize) || batchSize < 1)
    throw new RangeError(`batchSize must be 1 or more, got ${describe(batchSize)}`);
  const builder = new BatchBuilder(spec);
  const addRow = (buffer: ChunkBuffer, start: number, end: number): Batch<Of> | undefined => {
    builder.add(buffer, start, end);
    return builder.rows === batchSize ? builder.take() : undefined;
  };
  try {
    yield* readFramed(source, options, (file) => records(options, file, addRow));
  } catch (error) {
    if (builder.rows > 0 && !options?.signal?.aborted) yield builder.take();
    throw error;
  }
  if (builder.rows > 0) yield builder.take();
}
