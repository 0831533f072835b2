// Reads the cells of one CSV column. What a cell means depends on whether the others are text.
import { type WarningOptions, warn } from "../../io/warning.js";
import { shortestFloat } from "../../tfrecord/rows/float-text.js";
import { Literal, type PlainValue, quote } from "../../tfrecord/rows/values.js";
import type { Rule } from "../../tfrecord/spec.js";
import { locate } from "../../wire/errors.js";
import { jsonValuesIn, numberIn } from "./csv-cells.js";
import { faultOnLine } from "./text-row.js";

/** `12,5`, `1.234,5` and `1 234`, as much of Europe writes numbers. */
const WITH_DECIMAL_COMMA = /^-?(\d+|[1-9]\d{0,2}([.\u00a0\u202f ]\d{3})+)(,\d+)?([eE][+-]?\d+)?$/;
const WITH_THOUSANDS_COMMAS = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
/** Above this, a 32-bit float cannot hold every whole number. */
const LARGEST_EXACT_FLOAT = 2 ** 24;

/** A cell that is worth showing to the user. */
interface Sighting {
  readonly cell: string;
  readonly line: number;
  readonly file: string | undefined;
}

function isNumberWithComma(text: string): boolean {
  return text.includes(",") && (WITH_DECIMAL_COMMA.test(text) || WITH_THOUSANDS_COMMAS.test(text));
}

function losesWholeDigits({ text }: Literal): boolean {
  const value = Number(text);
  return Math.abs(value) > LARGEST_EXACT_FLOAT && shortestFloat(value) !== value && Math.fround(value) !== value;
}

export class CsvColumn {
  /** Of the cells that were glanced at. */
  #numbers = 0;
  #texts = 0;
  #hasFloat = false;
  readonly #first: Partial<Record<"text" | "padded" | "comma" | "large", Sighting>> = {};

  constructor(
    readonly name: string,
    /** What the spec says of it. */
    private readonly rule: Rule | undefined,
    private readonly decimalComma: boolean,
  ) {}

  /** A cell's values as far as it alone shows them, or undefined if it is blank. Takes note of what it is like. */
  glance(cell: string, line: number, file: string | undefined): PlainValue[] | undefined {
    const text = cell.trim();
    if (text === "") return undefined;
    const number = this.#numberIn(text);
    if (number) {
      this.#numbers++;
      this.#hasFloat ||= number.kind === "float";
      if (!this.#first.large && losesWholeDigits(number)) this.#first.large = { cell, line, file };
      return [number];
    }
    const values = jsonValuesIn(text);
    if (values) return values;
    if (isNumberWithComma(text)) {
      this.#numbers++;
      this.#first.comma ??= { cell, line, file };
    } else {
      this.#texts++;
      this.#first.text ??= { cell, line, file };
      if (text !== cell) this.#first.padded ??= { cell, line, file };
    }
    return [cell];
  }

  /** A cell's values, or undefined for a missing feature. */
  read(cell: string): PlainValue[] | undefined {
    if (this.#isText) return cell === "" ? undefined : this.#readText(cell);
    const text = cell.trim();
    if (text === "") return undefined;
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
  warnOfDoubts(options: WarningOptions): void {
    const { text, padded, large } = this.#first;
    const tell = (doubt: string, { cell, line, file }: Sighting): void => {
      const message = `column ${quote(this.name)} ${doubt} ${quote(cell)} on line ${line}`;
      warn(options, { code: "doubtful-value", message, file });
    };
    if (text && !this.rule && this.#numbers >= this.#texts) tell("has numbers, but is read as text because of", text);
    if (padded && this.#isText) tell("keeps the spaces around its text, as in", padded);
    if (large && !this.rule && !text && this.#hasFloat) tell("is a 32-bit float, which rounds", large);
  }

  get #isText(): boolean {
    return this.rule ? this.rule.kind === "string" || this.rule.kind === "bytes" : this.#texts > 0;
  }

  #numberIn(text: string): Literal | undefined {
    if (!this.decimalComma) return numberIn(text);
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
