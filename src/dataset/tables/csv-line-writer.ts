// From cells to the lines of a CSV file.
import { badRow } from "../../example/rows/values.js";
import { labelOf } from "../../example/spec.js";
import { type CellOptions, CellWriter, jsonCell } from "./cell-writer.js";
import { needsEscapes } from "./csv-cells.js";
import type { TextRow } from "./text-row.js";

export interface CsvOptions extends CellOptions {
  readonly format: "csv" | "tsv";
  /** If there are any, a feature that they lack is left out, and is otherwise an error. */
  readonly features?: readonly string[] | undefined;
}

/** A reader that detects the separator must not find one in a name, or in the only cell of a line. */
const NEEDS_QUOTES = { csv: /[",\r\n]|^\s|\s$/, tsv: /["\t\r\n]|^\s|\s$/, alone: /[",;|\t\r\n]|^\s|\s$/ };
/** These would be trimmed, or taken for something other than a name. */
const AWKWARD_NAME = /^$|^\s|\s$|[\r\n]|^sep=/i;

function quoted(cell: string, needsQuotes: RegExp): string {
  return needsQuotes.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

export class CsvLineWriter {
  readonly header: string;
  readonly cells: CellWriter;
  readonly #places: ReadonlyMap<string, number>;
  readonly #separator: string;
  readonly #needsQuotes: RegExp;

  constructor(
    readonly columns: readonly string[],
    private readonly options: CsvOptions,
  ) {
    this.#places = new Map(columns.map((name, at) => [name, at]));
    this.#separator = options.format === "tsv" ? "\t" : ",";
    this.#needsQuotes = NEEDS_QUOTES[columns.length === 1 ? "alone" : options.format];
    this.cells = new CellWriter(this.#separator, options);
    const names = columns.map((name) => {
      const isAwkward = AWKWARD_NAME.test(name) || needsEscapes(name);
      return quoted(isAwkward ? jsonCell(JSON.stringify([name])) : this.cells.text(name), NEEDS_QUOTES.alone);
    });
    this.header = columns.length === 0 ? "" : `${names.join(this.#separator)}\n`;
  }

  /** The cells of a row with no features, to be filled in and given to `join`. */
  emptyRow(): string[] {
    if (this.columns.length === 0)
      throw badRow("the records have no features, so a table of them would have no columns");
    return new Array(this.columns.length).fill("");
  }

  /** Undefined for a feature that is left out. */
  placeOf(name: string): number | undefined {
    const place = this.#places.get(name);
    if (place !== undefined || this.options.features) return place;
    const fault = `${labelOf(name)} is not in the records that the header was made from`;
    throw badRow(`${fault}; name the columns with ${this.options.optionNames.features}, or read from a file`);
  }

  quote(cell: string): string {
    return quoted(cell, this.#needsQuotes);
  }

  /** The line of cells that have been through `quote`, if they are not numbers. */
  join(cells: readonly string[]): string {
    const line = cells.join(this.#separator);
    // Without the quotes, a row with no values could be taken for a blank line.
    return line.length < cells.length ? `""${line}\n` : `${line}\n`;
  }

  copy(row: TextRow): string {
    const cells = this.emptyRow();
    for (const [name, cell] of row.copy(this.cells)) {
      const place = this.placeOf(name);
      if (place !== undefined) cells[place] = this.quote(cell);
    }
    return this.join(cells);
  }
}
