// From Examples to the lines of a CSV file.
import { featureJson } from "../../example/rows/format-row.js";
import type { RowLayout } from "../../example/rows/layout.js";
import type { KindAdvice } from "../../example/rows/row-column.js";
import type { Example } from "../../gen/tensorflow/core/example/example_mini.js";
import type { Feature } from "../../gen/tensorflow/core/example/feature_mini.js";
import { warn } from "../../io/warning.js";
import { utf8Text } from "../../text/bytes.js";
import { floatText } from "../../text/float.js";
import { jsonCell } from "./cell-writer.js";
import { isNumberWithComma, MISSING_MARKS, numberIn } from "./csv-cells.js";
import { CsvLineWriter, type CsvOptions } from "./csv-line-writer.js";

export interface CsvPrintOptions extends CsvOptions {
  readonly adviseKind: KindAdvice;
}

export class CsvPrinter {
  readonly header: string;
  readonly #lines: CsvLineWriter;
  /** For each column that has had text, whether all of it has looked like numbers. */
  readonly #looksNumeric: (boolean | undefined)[] = [];

  constructor(
    columns: readonly string[],
    private readonly layout: RowLayout,
    private readonly options: CsvPrintOptions,
  ) {
    this.#lines = new CsvLineWriter(columns, options);
    this.header = this.#lines.header;
  }

  print(example: Example): string {
    const cells = this.#lines.emptyRow();
    const features = example.features?.feature ?? {};
    for (const name in features) {
      const place = this.#lines.placeOf(name);
      const feature = features[name];
      if (place !== undefined) cells[place] = this.#cellOf(feature, this.layout.features.isList(name, feature), place);
    }
    return this.#lines.join(cells);
  }

  /** Warns of the columns that would come back as another kind. */
  finish(): void {
    const names = this.#lines.columns.filter((_, place) => this.#looksNumeric[place]);
    if (names.length === 0) return;
    const message = `some text looks like numbers; to read it back as text, give ${this.options.adviseKind(names, "string")}`;
    warn(this.options, { code: "doubtful-value", message });
  }

  #cellOf(feature: Feature, isList: boolean, place: number): string {
    const { kind } = feature;
    if (!isList && kind.value?.value.length === 1) {
      if (kind.case === "int64List") return `${kind.value.value[0]}`;
      if (kind.case === "floatList") return floatText(kind.value.value[0]);
      const text = utf8Text(kind.value.value[0]);
      if (text !== undefined) return this.#lines.quote(this.#textCell(text, place));
    }
    return this.#lines.quote(jsonCell(featureJson(feature, isList)));
  }

  #textCell(text: string, place: number): string {
    const cell = this.#lines.cells.text(text);
    if (this.#looksNumeric[place] === false) return cell;
    const trimmed = cell.trim();
    if (trimmed !== "" && !MISSING_MARKS.has(trimmed)) {
      this.#looksNumeric[place] = numberIn(trimmed) !== undefined || isNumberWithComma(trimmed);
    }
    return cell;
  }
}
