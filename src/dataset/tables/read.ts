// From files of plain rows to Examples, or to the lines of another table. A file is read twice: once to choose the
// kinds, and once to convert it.
import type { ExampleFilter } from "../../example/filter.js";
import { isTextKind, type RowColumn } from "../../example/rows/row-column.js";
import { RowEncoder } from "../../example/rows/row-encoder.js";
import { badRow, type PlainRow, quote } from "../../example/rows/values.js";
import { labelOf } from "../../example/spec.js";
import type { NamedSource } from "../../io/source.js";
import { warn } from "../../io/warning.js";
import { openMaybeGzipped } from "../../io/zlib/inflate.js";
import { DecodeError, locate, NO_OFFSET } from "../../wire/errors.js";
import type { CsvLineWriter } from "./csv-line-writer.js";
import type { SharedColumns } from "./csv-table.js";
import { lookAhead } from "./look-ahead.js";
import { meetsConditions } from "./row-conditions.js";
import type { RowFormat } from "./row-formats.js";
import type { RowReadOptions, TextRow } from "./text-row.js";

export interface RowFile {
  readonly file: NamedSource;
  readonly format: RowFormat;
  /** If it can be read only once, its first rows alone choose the kinds. */
  readonly isPipe: boolean;
}

type Batches = AsyncIterable<TextRow[]>;

const utf8 = new TextEncoder();

function inRow<Result>({ name }: NamedSource, row: TextRow, action: (row: TextRow) => Result): Result {
  try {
    return action(row);
  } catch (cause) {
    if (!(cause instanceof DecodeError)) throw cause;
    throw new DecodeError(cause.code, NO_OFFSET, `line ${row.line}: ${cause.detail}`, { file: name, cause });
  }
}

async function* oneByOne(batches: Batches): AsyncGenerator<TextRow> {
  for await (const rows of batches) yield* rows;
}

async function* inBatches(rows: AsyncIterable<TextRow>): Batches {
  for await (const row of rows) yield [row];
}

/** Reads several files as one data set, in which a feature has one kind. Call `chooseKinds` first. */
export class RowReader {
  readonly encoder: RowEncoder;
  readonly #shared: SharedColumns;
  /** All the rows of each pipe that has been looked into. */
  readonly #pipes = new Map<RowFile, Batches>();

  constructor(
    private readonly files: readonly RowFile[],
    private readonly options: RowReadOptions,
  ) {
    this.encoder = new RowEncoder(options);
    this.#shared = { features: this.encoder.features, csv: new Map() };
  }

  async chooseKinds(onRow: () => void): Promise<void> {
    const observe = (row: TextRow): void => this.encoder.observe(row.glance());
    for (const entry of this.files) {
      const batches = this.#batchesOf(entry, this.options);
      const ahead = entry.isPipe ? await lookAhead(oneByOne(batches), ({ size }) => size) : undefined;
      if (ahead) this.#pipes.set(entry, inBatches(ahead.all));
      for await (const rows of ahead ? [ahead.first] : batches) {
        for (const row of rows) {
          inRow(entry.file, row, observe);
          onRow();
        }
      }
    }
    for (const column of this.#shared.csv.values()) column.settle();
  }

  /** Refuses these columns if their cells could be read in two ways, and warns of numbers that become text. */
  checkCells(columns: readonly RowColumn[]): void {
    for (const { name, kind, statedKind, hasNumber } of columns) {
      const csv = this.#shared.csv.get(name);
      if (csv) csv.check();
      else if (hasNumber && !statedKind && isTextKind(kind)) {
        const message = `${labelOf(name)} has both numbers and text, so its numbers become text`;
        warn(this.options, { code: "doubtful-value", message });
      }
    }
  }

  /** Refuses, all at once, the columns whose numbers would change as floats. */
  checkFloats(columns: readonly RowColumn[]): void {
    const changes = columns.flatMap(({ name, changedNumber }) => (changedNumber ? [{ name, changedNumber }] : []));
    if (changes.length === 0) return;
    const shown = changes.map(({ name, changedNumber: number }) => {
      return `${quote(name)} (${quote(number)} would become ${Math.fround(number.value)})`;
    });
    const advise = (kind: "string" | "float"): string =>
      this.options.adviseKind(
        changes.map(({ name }) => name),
        kind,
      );
    const ways = `give ${advise("string")} to keep every digit as text, or ${advise("float")} to round them`;
    const fault = badRow(`a 32-bit float would change numbers in ${shown.join(", ")}; ${ways}`);
    throw locate(fault, { file: this.files.length === 1 ? this.files[0].file.name : undefined });
  }

  /** The encoded Example or SequenceExample of each row that `filter` keeps. */
  payloads(filter?: ExampleFilter): AsyncGenerator<Uint8Array> {
    return this.#convert((text) => {
      const row = text.read();
      if (filter && !meetsConditions(filter, row, this.encoder, "as stored")) return undefined;
      return this.encoder.encode(filter ? this.#picked(row) : row).slice();
    });
  }

  /** The line of each row that `filter` keeps, in UTF-8. Stated kinds are checked, but they change no cell. */
  lines(writer: CsvLineWriter, filter?: ExampleFilter): AsyncGenerator<Uint8Array> {
    const { spec, kinds } = this.options;
    return this.#convert((text) => {
      if (filter && !meetsConditions(filter, text.read(), this.encoder, "as written")) return undefined;
      if (spec || kinds?.size)
        this.encoder.encode(keeping(text.read(), (name) => this.encoder.features.isStated(name)));
      return utf8.encode(writer.copy(text));
    });
  }

  /** Leaves out the features that were read only for a condition. */
  #picked(row: PlainRow): PlainRow {
    const { features } = this.options;
    return features ? keeping(row, (name) => features.includes(name)) : row;
  }

  async *#convert(convert: (row: TextRow) => Uint8Array | undefined): AsyncGenerator<Uint8Array> {
    const unheard = { ...this.options, onWarning: undefined };
    for (const entry of this.files) {
      for await (const rows of this.#pipes.get(entry) ?? this.#batchesOf(entry, unheard)) {
        for (const row of rows) {
          const bytes = inRow(entry.file, row, convert);
          if (bytes) yield bytes;
        }
      }
    }
  }

  async *#batchesOf({ file, format }: RowFile, options: RowReadOptions): Batches {
    const input = await openMaybeGzipped(file);
    try {
      if (format === "rows")
        yield* (await import("./json-rows.js")).readJsonRows(input, this.encoder.features, options);
      else
        yield* (await import("./csv-table.js")).readCsvRows(
          input,
          format === "tsv" ? "\t" : ",",
          this.#shared,
          options,
        );
    } catch (error) {
      throw locate(error, { file: file.name });
    } finally {
      await input.close();
    }
  }
}

function keeping({ names, cells, featureLists }: PlainRow, keeps: (name: string) => boolean): PlainRow {
  return {
    names,
    cells: cells.map((cell, at) => (keeps(names[at]) ? cell : undefined)),
    featureLists: featureLists && new Map([...featureLists].filter(([name]) => keeps(name))),
  };
}
