// From Examples to the lines of a CSV file.
import type { RowLayout } from "../../example/rows/layout.js";
import type { KindAdvice } from "../../example/rows/row-column.js";
import { Literal, type PlainRow } from "../../example/rows/values.js";
import { warn } from "../../io/warning.js";
import { isNumberWithComma, MISSING_MARKS, numberIn } from "./csv-cells.js";
import { CsvLineWriter, type CsvOptions } from "./csv-line-writer.js";

export interface CsvPrintOptions extends CsvOptions {
  readonly adviseKind: KindAdvice;
}

export class CsvPrinter {
  readonly header: string;
  readonly #lines: CsvLineWriter;
  readonly #isList: boolean[];
  /** For each column that has had text, whether all of it has looked like numbers. */
  readonly #looksNumeric: (boolean | undefined)[] = [];

  constructor(
    columns: readonly string[],
    layout: RowLayout,
    private readonly options: CsvPrintOptions,
  ) {
    this.#lines = new CsvLineWriter(columns, options);
    this.#isList = columns.map((name) => layout.features.isList(name));
    this.header = this.#lines.header;
  }

  print({ names, cells }: PlainRow): string {
    const lines = this.#lines;
    const texts = lines.emptyRow();
    for (let at = 0; at < names.length; at++) {
      const place = lines.placeOf(names[at]);
      const cell = cells[at];
      if (place === undefined || cell === undefined) continue;
      const isList = this.#isList[place];
      const text = lines.cells.plain(cell, isList);
      if (typeof cell === "string" && this.#looksNumeric[place] !== false) this.#noteText(text, place);
      texts[place] = cell instanceof Literal && !isList ? text : lines.quote(text);
    }
    return lines.join(texts);
  }

  /** Warns of the columns that would come back as another kind. */
  finish(): void {
    const names = this.#lines.columns.filter((_, place) => this.#looksNumeric[place]);
    if (names.length === 0) return;
    const message = `some text looks like numbers; to read it back as text, give ${this.options.adviseKind(names, "string")}`;
    warn(this.options, { code: "doubtful-value", message });
  }

  #noteText(cell: string, place: number): void {
    const trimmed = cell.trim();
    if (trimmed !== "" && !MISSING_MARKS.has(trimmed)) {
      this.#looksNumeric[place] = numberIn(trimmed) !== undefined || isNumberWithComma(trimmed);
    }
  }
}
