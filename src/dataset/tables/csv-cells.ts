// What the text of a CSV cell can stand for. Reading and writing both go by this.
import { asLiteral, integerOf, shortNumberIn } from "../../example/rows/numbers.js";
import { readNumberList } from "../../example/rows/read-flat.js";
import { parseExactJson, readCell } from "../../example/rows/read-json.js";
import type { Literal, PlainCell } from "../../example/rows/values.js";
import { escapeInLines } from "../../text/escape.js";
import { FORMULA } from "../../text/formula.js";
import { DecodeError } from "../../wire/errors.js";

/** A leading zero or plus sign marks a code, such as a postal code or a telephone number. */
const NUMBER = /^(?:-|\+(?!\d+$))?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$|^[+-]?(?:nan|inf|infinity)$/i;
/** `12,5`, `1.234,5` and `1 234`, as much of Europe writes numbers. */
const WITH_DECIMAL_COMMA = /^-?(\d+|[1-9]\d{0,2}([.\u00a0\u202f ]\d{3})+)(,\d+)?([eE][+-]?\d+)?$/;
const WITH_THOUSANDS_COMMAS = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const JSON_START = /^\s*(\[|\{\s*"(b64|float)")/;
/** An apostrophe is how a spreadsheet's own user says that what follows is only text. */
export const GUARD = "'";

/** What R, Excel, SQL and Python write for a missing number. */
export const MISSING_MARKS: ReadonlySet<string> = new Set(["NA", "N/A", "n/a", "#N/A", "null", "NULL", "None"]);

/** The number that trimmed text spells, if it loses nothing by becoming one. */
export function numberIn(text: string): Literal | undefined {
  const short = shortNumberIn(text);
  if (short || !NUMBER.test(text)) return short;
  const number = asLiteral(text);
  return number?.kind === "int64" && integerOf(number) === undefined ? undefined : number;
}

/** `numberIn`, where twelve and a half is `12,5`. */
export function commaNumberIn(text: string): Literal | undefined {
  if (WITH_DECIMAL_COMMA.test(text)) return numberIn(text.replace(/[.\s]/g, "").replace(",", "."));
  return text.includes(".") ? undefined : numberIn(text);
}

export function isNumberWithComma(text: string): boolean {
  return text.includes(",") && (WITH_DECIMAL_COMMA.test(text) || WITH_THOUSANDS_COMMAS.test(text));
}

/** The values of text that is a flat JSON array, or `{"b64":"…"}`. Undefined for any other text. */
export function jsonIn(text: string): PlainCell | undefined {
  if (!JSON_START.test(text)) return undefined;
  try {
    return readNumberList(text) ?? readCell("", parseExactJson(text.trim()));
  } catch (error) {
    if (error instanceof DecodeError) return undefined;
    throw error;
  }
}

/** Whether text would drive a terminal, or be mistaken for a byte order mark. */
export function needsEscapes(text: string): boolean {
  const inner = text.replace(/\t|\r\n/g, "");
  return escapeInLines(inner) !== inner || text.includes("\uFEFF");
}

/** The text in a JSON string, if that could have been written for the sake of its escapes. */
function unescaped(json: string): string | undefined {
  if (!/^".*\\[bfnrtu].*"$/.test(json)) return undefined;
  try {
    const text: string = JSON.parse(json);
    return text.isWellFormed() ? text : undefined;
  } catch {
    return undefined;
  }
}

/** Whether text is written after a guard. Text that has guards of its own before such text gets one more. */
export function needsGuard(text: string): boolean {
  const bare = text.replace(/^'+/, "");
  if (FORMULA.test(bare) || jsonIn(bare) !== undefined) return true;
  return bare !== text && unescaped(bare) !== undefined;
}

/** The text that a cell stands for. After a guard comes text that needs one, or a JSON string. */
export function unguarded(cell: string): string {
  if (!cell.startsWith(GUARD)) return cell;
  const rest = cell.slice(GUARD.length);
  return unescaped(rest) ?? (needsGuard(rest) ? rest : cell);
}
