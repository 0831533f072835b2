// One CSV file as rows of features: its header, and the shape of the lines below it.

import { rowRulesOf } from "../../example/rows/row-spec.js";
import { type PlainRow, type PlainValue, quote } from "../../example/rows/values.js";
import { labelOf } from "../../example/spec.js";
import type { Input } from "../../io/input.js";
import { warn } from "../../io/warning.js";
import { plural } from "../../text/words.js";
import { jsonValuesIn, numberIn } from "./csv-cells.js";
import { CsvColumn } from "./csv-column.js";
import { type CsvLine, readCsvLines } from "./csv-lines.js";
import { faultOnLine, type RowReadOptions, type TextRow } from "./text-row.js";

const HEADER_FIRST = "the first line must name the columns, so remove any title or comment above them";
/** A row that does not fit this near the top may be the real header. */
const MAX_TITLE_LINES = 20;

/** A name that a cell cannot hold as it is, such as an empty one, is in a JSON array. */
function nameIn(cell: string): string | undefined {
  const values = jsonValuesIn(cell);
  return values?.length === 1 && typeof values[0] === "string" ? values[0] : cell.trim() || undefined;
}

/** A spreadsheet saves its empty rows as bare separators. A row that is meant to be empty has `""`. */
function isFiller({ cells, text }: CsvLine): boolean {
  return cells.every((cell) => cell.trim() === "") && !text.includes('"');
}

/** The columns of all the files that are read together, by name. */
export type CsvColumns = Map<string, CsvColumn>;

class Table {
  readonly #file: string | undefined;
  readonly #line: number;
  /** Undefined for a column that is not read. */
  readonly #columns: (CsvColumn | undefined)[];
  /** The places of the columns that have no name, and so may have no values. */
  readonly #unnamed: number[];

  constructor({ cells, line }: CsvLine, shared: CsvColumns, file: string | undefined, options: RowReadOptions) {
    const { picker, spec } = options;
    const names = cells.map(nameIn);
    const rules = rowRulesOf(spec).features;
    const places = new Map<string, number>();
    this.#file = file;
    this.#line = line;
    this.#columns = names.map((name, at) => {
      if (name === undefined || !picker.wants(name)) return undefined;
      const earlier = places.get(name);
      if (earlier !== undefined) {
        throw faultOnLine(line, `columns ${earlier + 1} and ${at + 1} are both named ${quote(name)}; rename one`);
      }
      places.set(name, at);
      if (!shared.has(name)) shared.set(name, new CsvColumn(name, rules.get(name), options));
      return shared.get(name);
    });
    this.#unnamed = picker.isPicking ? [] : [...names.keys()].filter((at) => names[at] === undefined);

    // This is how pandas and R save the numbers of their rows.
    if (this.#unnamed.length === 1 && this.#unnamed[0] === 0) {
      this.#unnamed = [];
      warn(options, { code: "left-out", message: "the first column is left out, because it has no name", file });
    }
    const number = names.find((name) => name !== undefined && numberIn(name));
    if (number !== undefined) {
      const message = `line ${line} is taken as the names of the columns, although ${number} looks like a value`;
      warn(options, { code: "doubtful-value", message, file });
    }
  }

  rowOf(row: CsvLine): TextRow {
    this.#checkShape(row);
    const { cells, line, text, separator } = row;
    const place = { line, file: this.#file, separator };
    return {
      line,
      size: text.length,
      glance: () => this.#plainRow((column, at) => column.glance(cells[at], place)),
      read: () => this.#plainRow((column, at) => column.read(cells[at], place)),
      placeOf: ({ detail }) => {
        const at = this.#columns.findIndex((column) => column && detail.startsWith(labelOf(column.name)));
        return at < 0 ? `line ${line}` : `line ${line}, column ${at + 1}`;
      },
    };
  }

  #plainRow(valuesOf: (column: CsvColumn, at: number) => PlainValue[] | undefined): PlainRow {
    const features = new Map<string, PlainValue[]>();
    for (let at = 0; at < this.#columns.length; at++) {
      const column = this.#columns[at];
      const values = column && valuesOf(column, at);
      if (values) features.set(column.name, values);
    }
    return { features };
  }

  #checkShape({ cells, line }: CsvLine): void {
    const width = this.#columns.length;
    if (cells.length !== width) {
      const fault = `this row has ${plural(cells.length, "cell")}, but the header on line ${this.#line} has ${width}`;
      const causes = line - this.#line <= MAX_TITLE_LINES ? [HEADER_FIRST] : [];
      if (cells.length > width) causes.push("a value that holds the separator, such as a decimal comma, needs quotes");
      else causes.push("a missing value still needs its separator");
      throw faultOnLine(line, [fault, ...causes].join("; "));
    }
    const at = this.#unnamed.find((at) => cells[at].trim() !== "");
    if (at !== undefined) {
      const fault = `column ${at + 1} has ${quote(cells[at])}, but no name on line ${this.#line}`;
      throw faultOnLine(line, `${fault}; ${HEADER_FIRST}, or give this column a name`);
    }
  }
}

export async function* readCsvRows(
  input: Input,
  usualSeparator: string,
  columns: CsvColumns,
  options: RowReadOptions,
): AsyncGenerator<TextRow> {
  const { file } = input;
  let table: Table | undefined;
  let fillers = 0;
  let hasRows = false;
  for await (const line of readCsvLines(input, usualSeparator, options)) {
    if (isFiller(line)) fillers++;
    else if (table) {
      hasRows = true;
      yield table.rowOf(line);
    } else table = new Table(line, columns, file, options);
  }
  if (fillers > 0)
    warn(options, { code: "left-out", message: `left out ${plural(fillers, "row")} with no values`, file });
  if (hasRows) return;
  warn(options, {
    code: "empty-file",
    message: table ? "the file has a header, but no rows" : "the file is empty",
    file,
  });
}
