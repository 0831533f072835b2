// From values to the text of CSV cells, before any quoting.
import { cellJson } from "../../example/rows/format-row.js";
import { asLiteral } from "../../example/rows/numbers.js";
import { Literal, type PlainCell, quote } from "../../example/rows/values.js";
import { type WarningOptions, warn } from "../../io/warning.js";
import { escapeInLines } from "../../text/escape.js";
import { FORMULA } from "../../text/formula.js";
import { GUARD, isNumberWithComma, jsonIn, needsEscapes, needsGuard, unguarded } from "./csv-cells.js";
import type { OptionNames } from "./option-names.js";

export interface CellOptions extends WarningOptions {
  readonly optionNames: OptionNames;
  /** Writes text that looks like a formula as it is. */
  readonly keepFormulas?: boolean | undefined;
}

/** Most text is of this sort, which needs no closer look. */
const PLAINLY_SAFE = /^\w[ -~]*$/;

/** JSON that is safe in a terminal. */
export function jsonCell(json: string): string {
  return escapeInLines(json).replaceAll("\uFEFF", "\\ufeff");
}

export class CellWriter {
  #hasGuardedFormula = false;

  constructor(
    private readonly separator: string,
    private readonly options: CellOptions,
  ) {}

  /** The cell that `unguarded` reads as this text. */
  text(text: string): string {
    if (PLAINLY_SAFE.test(text)) return text;
    if (this.#needsEscapes(text)) return GUARD + jsonCell(JSON.stringify(text));
    if (FORMULA.test(text)) return this.#formula(text);
    return needsGuard(text) ? GUARD + text : text;
  }

  /** A feature's cell. Even a bare value is a JSON array if `isList`. */
  plain(cell: PlainCell, isList: boolean): string {
    if (!isList && cell instanceof Literal) return cell.digits;
    return !isList && typeof cell === "string" ? this.text(cell) : jsonCell(cellJson(cell, isList));
  }

  /** A cell of another table, which changes only if it is unsafe. */
  copy(cell: string): string {
    if (PLAINLY_SAFE.test(cell)) return cell;
    const trimmed = cell.trim();
    if (this.#needsEscapes(cell)) {
      // A list stays one, with the escapes in its strings.
      const json = jsonIn(trimmed);
      return json === undefined ? this.text(unguarded(cell)) : this.plain(json, false);
    }
    const isFormula = FORMULA.test(cell) && !asLiteral(trimmed) && !isNumberWithComma(trimmed);
    return isFormula ? this.#formula(cell) : cell;
  }

  /** In a TSV file, a cell with tabs on several lines looks like rows that a stray quote has joined. */
  #needsEscapes(text: string): boolean {
    return needsEscapes(text) || (this.separator === "\t" && text.includes("\t") && text.includes("\n"));
  }

  #formula(text: string): string {
    const { keepFormulas, optionNames } = this.options;
    // A list after a tab is still a list to a reader.
    if (keepFormulas) return /^\s*[[{]/.test(text) ? GUARD + text : text;
    if (!this.#hasGuardedFormula) {
      const change = `text that a spreadsheet would run as a formula, such as ${quote(text)}, is written after a '`;
      const message = `${change}, which other programs may keep; ${optionNames.keepFormulas} writes it as it is`;
      warn(this.options, { code: "doubtful-value", message });
    }
    this.#hasGuardedFormula = true;
    return GUARD + text;
  }
}
