// From Examples to the lines of a CSV file.
import Papa from "papaparse";
import { featureJson } from "../../example/rows/format-row.js";
import type { LaidOutFeature, RowLayout } from "../../example/rows/layout.js";
import { badRow, quote } from "../../example/rows/values.js";
import { labelOf } from "../../example/spec.js";
import type { Example } from "../../gen/tensorflow/core/example/example_mini.js";
import type { Feature } from "../../gen/tensorflow/core/example/feature_mini.js";
import { type WarningOptions, warn } from "../../io/warning.js";
import { utf8Text } from "../../text/bytes.js";
import { escapeInLines } from "../../text/escape.js";
import { floatText } from "../../text/float.js";
import { FORMULA } from "../../text/formula.js";
import { jsonValuesIn, NOT_AVAILABLE, numberIn } from "./csv-cells.js";

export interface CsvPrintOptions extends WarningOptions {
  /** Writes text that looks like a formula as it is. */
  readonly keepFormulas?: boolean | undefined;
}

/** A reader that guesses the separator must not find one in a cell. */
const SEPARATOR = /[,;\t|]/;

/** Whether text would drive a terminal, or come back changed, if it were a cell as it is. */
function needsJson(text: string): boolean {
  const inner = text.replace(/\t|\r\n/g, "");
  if (escapeInLines(inner) !== inner || text.includes("\uFEFF")) return true;
  const trimmed = text.trim();
  return (
    jsonValuesIn(trimmed) !== undefined || (trimmed !== text && (trimmed === "" || numberIn(trimmed) !== undefined))
  );
}

function jsonCell(json: string): string {
  return escapeInLines(json).replaceAll("\uFEFF", "\\ufeff");
}

export class CsvPrinter {
  readonly header: string;
  readonly #places: ReadonlyMap<string, number>;
  readonly #layout: RowLayout;
  readonly #config: Papa.UnparseConfig;
  readonly #options: CsvPrintOptions;
  /** For each column that has had text, whether all of it has looked like numbers. */
  readonly #looksNumeric = new Map<string, boolean>();
  #hasEscapedFormula = false;

  constructor(columns: readonly string[], layout: RowLayout, delimiter: string, options: CsvPrintOptions) {
    this.#places = new Map(columns.map((name, at) => [name, at]));
    this.#layout = layout;
    this.#options = options;
    const quotes = (cell: string): boolean => SEPARATOR.test(cell);
    this.#config = { delimiter, quotes: columns.length === 1 && quotes };
    const names = columns.map((name) =>
      name === "" || name !== name.trim() || /[\r\n]/.test(name) || needsJson(name)
        ? jsonCell(JSON.stringify([name]))
        : this.#inert(name),
    );
    this.header = columns.length === 0 ? "" : `${Papa.unparse([names], { delimiter, quotes })}\n`;
  }

  print(example: Example): string {
    if (this.#places.size === 0) throw badRow("the records have no features, so a CSV of them would have no columns");
    const cells: string[] = new Array(this.#places.size).fill("");
    for (const feature of this.#layout.features(example)) {
      const at = this.#places.get(feature.name);
      if (at === undefined) {
        const fault = `${labelOf(feature.name)} is not in the records that the header was made from`;
        throw badRow(`${fault}; name the columns with --features, or read from a file`);
      }
      cells[at] = this.#cellOf(feature);
    }
    // Without the quotes, it would be taken for a blank line.
    const start = cells.every((cell) => cell === "") ? '""' : "";
    return `${start}${Papa.unparse([cells], this.#config)}\n`;
  }

  /** Warns of the columns that would come back as another kind. */
  finish(): void {
    for (const [name, looksNumeric] of this.#looksNumeric) {
      if (!looksNumeric) continue;
      const message = `${labelOf(name)} is text that looks like numbers; to read it back as text, give --spec`;
      warn(this.#options, { code: "doubtful-value", message });
    }
  }

  #cellOf({ name, value: feature, isList }: LaidOutFeature<Feature>): string {
    const values = feature.kind.value?.value ?? [];
    if (isList || values.length !== 1) return jsonCell(featureJson(feature, true));
    const [value] = values;
    if (typeof value === "bigint") return `${value}`;
    if (typeof value === "number") return floatText(value);
    const text = utf8Text(value);
    if (text === "") return text;
    const isJson = text === undefined || needsJson(text);
    const cell = isJson ? jsonCell(featureJson(feature, text !== undefined)) : this.#inert(text);
    if (cell !== NOT_AVAILABLE && this.#looksNumeric.get(name) !== false)
      this.#looksNumeric.set(name, numberIn(cell) !== undefined);
    return cell;
  }

  /** An apostrophe is how a spreadsheet's own user keeps such text from being run. */
  #inert(text: string): string {
    if (this.#options.keepFormulas || !FORMULA.test(text)) return text;
    if (!this.#hasEscapedFormula) {
      const change = `text that a spreadsheet would run as a formula, such as ${quote(text)}, is written after a '`;
      warn(this.#options, { code: "doubtful-value", message: `${change}; --keep-formulas writes it as it is` });
    }
    this.#hasEscapedFormula = true;
    return `'${text}`;
  }
}
