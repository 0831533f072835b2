// What the text of a CSV cell can stand for. Reading and writing both go by this.
import { parseExactJson, readValues } from "../../example/rows/read-json.js";
import { isNonFinite, Literal, type PlainValue } from "../../example/rows/values.js";
import { DecodeError } from "../../wire/errors.js";

/** A leading zero or plus sign marks a code, such as a postal code or a telephone number. */
const INTEGER = /^-?(0|[1-9]\d*)$/;
const DECIMAL = /^[+-]?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** No shorter integer can exceed 64 bits. */
const LONG_INTEGER_LENGTH = 19;
/** How R writes a missing value. */
export const NOT_AVAILABLE = "NA";
const JSON_START = /^(\[|\{\s*"(b64|float)")/;

/** The number that trimmed text spells, if it loses nothing by becoming one. */
export function numberIn(text: string): Literal | undefined {
  if (INTEGER.test(text)) {
    const fits = text.length < LONG_INTEGER_LENGTH || BigInt.asIntN(64, BigInt(text)) === BigInt(text);
    return fits ? new Literal(text, "int64") : undefined;
  }
  return (DECIMAL.test(text) && /[.e]/i.test(text)) || isNonFinite(text) ? new Literal(text, "float") : undefined;
}

/** The values of a cell that is a flat JSON array, or `{"b64":"…"}`. Undefined for any other text. */
export function jsonValuesIn(cell: string): PlainValue[] | undefined {
  if (!JSON_START.test(cell)) return undefined;
  try {
    return readValues("", parseExactJson(cell));
  } catch (error) {
    if (error instanceof DecodeError) return undefined;
    throw error;
  }
}
