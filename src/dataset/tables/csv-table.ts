// One CSV file as rows of features: which lines are rows, and whether they fit the header.
import type { ColumnSet } from "../../example/rows/row-encoder.js";
import { type PlainRow, quote } from "../../example/rows/values.js";
import type { Input } from "../../io/input.js";
import { warn } from "../../io/warning.js";
import { plural } from "../../text/words.js";
import type { CellWriter } from "./cell-writer.js";
import { type CellPlace, CsvColumn } from "./csv-column.js";
import { readHeader } from "./csv-header.js";
import { type CsvLine, readCsvLines } from "./csv-lines.js";
import { STATE_SEPARATOR } from "./csv-separator.js";
import { faultOnLine, type RowReadOptions, type TextRow } from "./text-row.js";

const HEADER_FIRST = "the first line must name the columns, so remove any title or comment above them";
/** A row that does not fit this near the top may be the real header. */
const MAX_TITLE_LINES = 20;

/** What all the files that are read together share. */
export interface SharedColumns {
  readonly features: ColumnSet;
  readonly csv: Map<string, CsvColumn>;
}

/** The columns of one file that are read. */
interface Columns {
  readonly file: string | undefined;
  readonly names: string[];
  readonly readers: CsvColumn[];
  /** Where the cell of each is in a line. */
  readonly places: number[];
}

class CsvRow implements TextRow {
  readonly line: number;
  readonly size: number;
  readonly #place: CellPlace;
  readonly #cells: string[];

  constructor(
    private readonly columns: Columns,
    { cells, line, text, separator }: CsvLine,
  ) {
    this.line = line;
    this.size = text.length;
    this.#place = { line, separator, file: columns.file };
    this.#cells = cells;
  }

  glance(): PlainRow {
    const { names, readers, places } = this.columns;
    return { names, cells: readers.map((reader, at) => reader.glance(this.#cells[places[at]], this.#place)) };
  }

  read(): PlainRow {
    const { names, readers, places } = this.columns;
    return { names, cells: readers.map((reader, at) => reader.read(this.#cells[places[at]])) };
  }

  copy(writer: CellWriter): [string, string][] {
    const { names, readers, places } = this.columns;
    return readers.map((reader, at) => [names[at], reader.copy(this.#cells[places[at]], writer)]);
  }
}

/** Whether a line has nothing but separators. A row that is meant to be empty has `""`. */
function isBare({ cells, text }: CsvLine): boolean {
  return cells.every((cell) => cell.trim() === "") && !text.includes('"');
}

class Table {
  readonly hasHeaderLine: boolean;
  rowCount = 0;
  /** The lines of bare separators, which are rows with no features. */
  bareRows = 0;
  readonly #columns: Columns;
  readonly #width: number;
  /** The places of the columns that have no name, and so must hold nothing that would be missed. */
  readonly #unnamed: number[];
  /** Whether the header has a space after each separator, which some of the other lines may lack. */
  readonly #isSpaced: boolean;
  /** The number that an unnamed first column gave to the first row. */
  #firstNumber = 0;
  /** In a table of one column, the blank lines since the last row. They are rows if another follows. */
  #gaps = 0;

  constructor(
    private readonly first: CsvLine,
    shared: SharedColumns,
    file: string | undefined,
    private readonly options: RowReadOptions,
  ) {
    const isKnown = (name: string): boolean => shared.features.isStated(name) || !!options.features?.includes(name);
    const { names, isLine } = readHeader(first, isKnown, options);
    this.hasHeaderLine = isLine;
    this.#width = names.length;
    this.#unnamed = options.features ? [] : [...names.keys()].filter((at) => names[at] === undefined);
    this.#isSpaced = first.cells.length > 1 && first.cells.slice(1).every((cell) => /^ \S/.test(cell));
    const places = new Map<string, number>();
    for (const [at, name] of names.entries()) {
      if (name === undefined || !options.wants(name)) continue;
      const earlier = places.get(name);
      if (earlier !== undefined) {
        throw faultOnLine(first.line, `columns ${earlier + 1} and ${at + 1} are both named ${quote(name)}; rename one`);
      }
      places.set(name, at);
      if (!shared.csv.has(name)) shared.csv.set(name, new CsvColumn(shared.features.named(name), options));
    }
    const readers = Array.from(places.keys(), (name) => shared.csv.get(name) as CsvColumn);
    this.#columns = { file, names: [...places.keys()], readers, places: [...places.values()] };
  }

  /** Adds the rows that a line stands for. */
  add(row: CsvLine, rows: TextRow[]): void {
    const hasNoValues = isBare(row);
    if (hasNoValues && row.cells.length === 1) {
      if (this.#width === 1) this.#gaps++;
      return;
    }
    this.#checkWidth(row);
    for (; this.#gaps > 0; this.#gaps--) {
      rows.push(new CsvRow(this.#columns, { ...row, cells: [""], line: row.line - this.#gaps }));
      this.bareRows++;
    }
    if (hasNoValues) this.bareRows++;
    else for (const at of this.#unnamed) this.#checkUnnamed(row, at);
    this.rowCount++;
    const cells = this.#isSpaced ? row.cells.map((cell, at) => (at > 0 ? cell.replace(/^ /, "") : cell)) : undefined;
    rows.push(new CsvRow(this.#columns, cells ? { ...row, cells } : row));
  }

  #checkWidth({ cells, line }: CsvLine): void {
    const width = this.#width;
    if (cells.length === width) return;
    const { names, optionNames } = this.options;
    const header = names ? `${optionNames.names} gives` : `the header on line ${this.first.line} has`;
    const causes = [`this row has ${plural(cells.length, "cell")}, but ${header} ${width}`];
    if (!names && line - this.first.line <= MAX_TITLE_LINES) causes.push(HEADER_FIRST);
    if (width === 1) causes.push(`if the table has one column, ${STATE_SEPARATOR}`);
    else if (!names && this.rowCount === 0 && cells.length === width + 1) {
      causes.push(`if the rows start with R's row names, give ${optionNames.names} with one more name`);
    }
    if (cells.length > width) causes.push("a value that holds the separator, such as a decimal comma, needs quotes");
    else causes.push("a missing value still needs its separator");
    throw faultOnLine(line, causes.join("; "));
  }

  /** A first column may count the rows, from 0 as pandas does or from 1 as R does. */
  #checkUnnamed({ cells, line }: CsvLine, at: number): void {
    const cell = cells[at].trim();
    if (at === 0 && this.rowCount === 0 && cell === "1") this.#firstNumber = 1;
    if (cell === "" || (at === 0 && cell === `${this.#firstNumber + this.rowCount}`)) return;
    const { names, features } = this.options.optionNames;
    const fault = `column ${at + 1} has ${quote(cell)}, but no name on line ${this.first.line}`;
    const ways = `give ${names} to name every column, or ${features} to pick the others`;
    throw faultOnLine(
      line,
      at === 0 ? `${fault}, and it does not count the rows; ${ways}` : `${fault}; ${HEADER_FIRST}, or ${ways}`,
    );
  }
}

/** Yields the rows in batches. The rows before a fault come first. */
export async function* readCsvRows(
  input: Input,
  usualSeparator: string,
  shared: SharedColumns,
  options: RowReadOptions,
): AsyncGenerator<TextRow[]> {
  const { file } = input;
  let table: Table | undefined;
  for await (const lines of readCsvLines(input, usualSeparator, options)) {
    const rows: TextRow[] = [];
    try {
      for (const line of lines) {
        if (!table) {
          if (isBare(line) && (!options.names || line.cells.length === 1)) continue;
          table = new Table(line, shared, file, options);
          if (table.hasHeaderLine) continue;
        }
        table.add(line, rows);
      }
    } catch (error) {
      yield rows;
      throw error;
    }
    yield rows;
  }
  if (table?.bareRows) {
    warn(options, { code: "doubtful-value", message: `kept ${plural(table.bareRows, "row")} with no values`, file });
  }
  if (table?.rowCount) return;
  const message = table ? "the file has a header, but no rows" : "the file is empty";
  warn(options, { code: "empty-file", message, file });
}
