// From files of plain rows to Examples. A file is read twice: once to choose the kinds, and once to convert it.

import { ColumnKinds } from "../../example/rows/column-kinds.js";
import { rowToExample } from "../../example/rows/parse-row.js";
import { rowRulesOf } from "../../example/rows/row-spec.js";
import type { Example, SequenceExample } from "../../gen/tensorflow/core/example/example_mini.js";
import type { NamedSource } from "../../io/source.js";
import { openMaybeGzipped } from "../../io/zlib/inflate.js";
import { DecodeError, locate, NO_OFFSET } from "../../wire/errors.js";
import type { CsvColumns } from "./csv-table.js";
import { KindDoubts } from "./kind-doubts.js";
import { lookAhead } from "./look-ahead.js";
import type { RowFormat } from "./row-formats.js";
import type { RowReadOptions, TextRow } from "./text-row.js";

export interface RowFile {
  readonly file: NamedSource;
  readonly format: RowFormat;
  /** If it can be read only once, its first rows alone choose the kinds. */
  readonly isPipe: boolean;
}

function inRow<Result>({ name }: NamedSource, row: TextRow, action: () => Result): Result {
  try {
    return action();
  } catch (cause) {
    if (!(cause instanceof DecodeError)) throw cause;
    throw new DecodeError(cause.code, NO_OFFSET, `${row.placeOf(cause)}: ${cause.detail}`, { file: name, cause });
  }
}

/** Reads several files as one data set, in which a feature has one kind. Call `chooseKinds` before iterating. */
export class RowReader implements AsyncIterable<Example | SequenceExample> {
  readonly kinds: ColumnKinds;
  readonly #files: readonly RowFile[];
  readonly #options: RowReadOptions;
  readonly #columns: CsvColumns = new Map();
  /** All the rows of each pipe that has been looked into. */
  readonly #pipes = new Map<RowFile, AsyncIterable<TextRow>>();

  constructor(files: readonly RowFile[], options: RowReadOptions) {
    this.kinds = new ColumnKinds(rowRulesOf(options.spec));
    this.#files = files;
    this.#options = options;
  }

  async chooseKinds(onRow: () => void): Promise<void> {
    for (const entry of this.#files) {
      const { file, isPipe } = entry;
      const rows = this.#rowsOf(entry, this.#options);
      const ahead = isPipe ? await lookAhead(rows, ({ size }) => size) : undefined;
      if (ahead) this.#pipes.set(entry, ahead.all);
      for await (const row of ahead?.first ?? rows) {
        inRow(file, row, () => this.kinds.observe(row.glance()));
        onRow();
      }
    }
    for (const column of this.#columns.values()) {
      column.check();
      column.warnOfDoubts();
    }
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Example | SequenceExample> {
    const unheard = { ...this.#options, onWarning: undefined };
    const doubts = new KindDoubts(this.kinds, this.#options);
    for (const entry of this.#files) {
      for await (const row of this.#pipes.get(entry) ?? this.#rowsOf(entry, unheard)) {
        yield inRow(entry.file, row, () => {
          const plain = row.read();
          const example = rowToExample(plain, this.kinds);
          doubts.review(plain, row.line, entry.file.name);
          return example;
        });
      }
    }
  }

  async *#rowsOf({ file, format }: RowFile, options: RowReadOptions): AsyncGenerator<TextRow> {
    const input = await openMaybeGzipped(file);
    try {
      if (format === "rows") yield* (await import("./json-rows.js")).readJsonRows(input, options);
      else {
        const { readCsvRows } = await import("./csv-table.js");
        yield* readCsvRows(input, format === "tsv" ? "\t" : ",", this.#columns, options);
      }
    } catch (error) {
      throw locate(error, { file: file.name });
    } finally {
      await input.close();
    }
  }
}
