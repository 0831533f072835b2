// Reads the cells of one CSV column. What a cell means depends on whether the others are text.

import { Literal, type PlainValue, quote } from "../../example/rows/values.js";
import type { Rule } from "../../example/spec.js";
import { type WarningOptions, warn } from "../../io/warning.js";
import { locate } from "../../wire/errors.js";
import { jsonValuesIn, NOT_AVAILABLE, numberIn } from "./csv-cells.js";
import { faultOnLine } from "./text-row.js";

/** `12,5`, `1.234,5` and `1 234`, as much of Europe writes numbers. */
const WITH_DECIMAL_COMMA = /^-?(\d+|[1-9]\d{0,2}([.\u00a0\u202f ]\d{3})+)(,\d+)?([eE][+-]?\d+)?$/;
const WITH_THOUSANDS_COMMAS = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
/** Where semicolons are the separator, this is often a whole number with a point between its thousands. */
const WITH_THOUSANDS_POINT = /^-?[1-9]\d{0,2}\.\d{3}$/;
/** How pandas saves a list of strings, `['a', 'b']`, and a NumPy array, `[0.1 0.2]`. */
const PYTHON_LIST = /^\[\s*('|-?\d[\d.e+-]*\s+-?\d).*\]$/s;

/** Where a cell is. */
export interface CellPlace {
  readonly line: number;
  readonly file: string | undefined;
  readonly separator: string;
}

/** A cell that is worth showing to the user. */
interface Sighting extends CellPlace {
  readonly cell: string;
}

function isNumberWithComma(text: string): boolean {
  return text.includes(",") && (WITH_DECIMAL_COMMA.test(text) || WITH_THOUSANDS_COMMAS.test(text));
}

export class CsvColumn {
  /** Of the cells that were glanced at. */
  #numbers = 0;
  #texts = 0;
  /** Whether the cells that are text differ, as they do not if they are one mark for a missing value. */
  #hasSeveralTexts = false;
  /** Whether a number has a point that can only be a decimal one. */
  #hasFraction = false;
  #hasReadNotAvailable = false;
  readonly #first: Partial<Record<"text" | "padded" | "comma" | "thousands" | "python", Sighting>> = {};

  constructor(
    readonly name: string,
    /** What the spec says of it. */
    private readonly rule: Rule | undefined,
    private readonly options: WarningOptions & { readonly decimalComma?: boolean | undefined },
  ) {}

  /** A cell's values as far as it alone shows them, or undefined if it may be missing. Takes note of what it is like. */
  glance(cell: string, place: CellPlace): PlainValue[] | undefined {
    const text = cell.trim();
    if (text === "" || text === NOT_AVAILABLE) return undefined;
    const number = this.#numberIn(text);
    if (number) {
      this.#numbers++;
      if (number.kind === "float" && !this.#hasFraction) {
        this.#hasFraction = !place.separator.startsWith(";") || !WITH_THOUSANDS_POINT.test(text);
        this.#first.thousands ??= { cell, ...place };
      }
      return [number];
    }
    const values = jsonValuesIn(text);
    if (values) {
      if (values[0] instanceof Literal) this.#numbers++;
      return values;
    }
    if (isNumberWithComma(text)) {
      this.#numbers++;
      this.#first.comma ??= { cell, ...place };
    } else {
      this.#texts++;
      this.#first.text ??= { cell, ...place };
      this.#hasSeveralTexts ||= cell !== this.#first.text.cell;
      if (text !== cell) this.#first.padded ??= { cell, ...place };
      if (PYTHON_LIST.test(text)) this.#first.python ??= { cell, ...place };
    }
    return [cell];
  }

  /** A cell's values, or undefined for a missing feature. */
  read(cell: string, place: CellPlace): PlainValue[] | undefined {
    if (this.#isText) return cell === "" ? undefined : this.#readText(cell);
    const text = cell.trim();
    if (text === "") return undefined;
    if (text === NOT_AVAILABLE && (this.rule || this.#numbers > 0)) {
      if (!this.#hasReadNotAvailable) this.#tell("has numbers, so it is missing where it has", { cell, ...place });
      this.#hasReadNotAvailable = true;
      return undefined;
    }
    const number = this.#numberIn(text);
    if (number) return [number];
    // A spreadsheet writes TRUE, and a numeric spec takes true.
    return jsonValuesIn(text) ?? [this.rule && /^(true|false)$/i.test(text) ? text.toLowerCase() : cell];
  }

  /** Refuses numbers with commas, which could be read in two ways. */
  check(): void {
    const { comma } = this.#first;
    if (!comma || this.#isText) return;
    const fault = `column ${quote(this.name)} has ${quote(comma.cell)}, which looks like a number with a comma in it`;
    const advice = "give --decimal-comma if that is a decimal comma, or remove the commas between thousands";
    throw locate(faultOnLine(comma.line, `${fault}; ${advice}, or make the column a string with --spec`), {
      file: comma.file,
    });
  }

  /** Warns of what the user may not expect of how the column is read. */
  warnOfDoubts(): void {
    const { text, padded, thousands, python } = this.#first;
    const isMostlyNumbers = this.#numbers >= this.#texts || (this.#numbers > 0 && !this.#hasSeveralTexts);
    if (text && !this.rule && isMostlyNumbers) this.#tell("has numbers, but is read as text because of", text);
    if (padded && this.#isText) this.#tell("keeps the spaces around its text, as in", padded);
    if (python && !this.rule?.isScalar) this.#tell("has lists that are not JSON and so stay text, such as", python);
    if (thousands && !this.#hasFraction && !this.#isText) {
      this.#tell(
        "is read with a decimal point, as in",
        thousands,
        "; if that is between thousands, give --decimal-comma",
      );
    }
  }

  #tell(doubt: string, { cell, line, file }: Sighting, advice = ""): void {
    const message = `column ${quote(this.name)} ${doubt} ${quote(cell)} on line ${line}${advice}`;
    warn(this.options, { code: "doubtful-value", message, file });
  }

  get #isText(): boolean {
    return this.rule ? this.rule.kind === "string" || this.rule.kind === "bytes" : this.#texts > 0;
  }

  #numberIn(text: string): Literal | undefined {
    if (!this.options.decimalComma) return numberIn(text);
    if (WITH_DECIMAL_COMMA.test(text)) return numberIn(text.replace(/[.\s]/g, "").replace(",", "."));
    return text.includes(".") ? undefined : numberIn(text);
  }

  /** Among text, `[1]` is more likely a footnote than a list, unless the spec says that the column has lists. */
  #readText(cell: string): PlainValue[] {
    const values = jsonValuesIn(cell);
    if (!values) return [cell];
    if (this.rule && !this.rule.isScalar) return values;
    const fits = !values.some((value) => value instanceof Literal) && (!this.rule || values.length === 1);
    return fits ? values : [cell];
  }
}
