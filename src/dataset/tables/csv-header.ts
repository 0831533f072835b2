// The names of a CSV file's columns, from its first line or from the caller.
import { quote } from "../../example/rows/values.js";
import { isNumberWithComma, jsonIn, numberIn, unguarded } from "./csv-cells.js";
import type { CsvLine } from "./csv-lines.js";
import { faultOnLine, type RowReadOptions } from "./text-row.js";

export interface CsvHeader {
  /** Undefined for a column that has no name. */
  readonly names: readonly (string | undefined)[];
  /** Whether the first line gave them, or repeats them, and so is no row. */
  readonly isLine: boolean;
}

/** A name that a cell cannot hold as it is, such as an empty one, is in a JSON array. */
function nameIn(cell: string): string | undefined {
  const json = jsonIn(cell);
  if (Array.isArray(json) && json.length === 1 && typeof json[0] === "string") return json[0];
  return unguarded(cell.trim()) || undefined;
}

/** `country,2019,2020` and `label,0,1,2` are names: after a word come years, or several places, one by one. */
function isSeries(numbers: string[]): boolean {
  const least = /^(19|20)\d\d$/.test(numbers[0]) ? 2 : 3;
  return numbers.length >= least && numbers.every((number, at) => number === `${Number(numbers[0]) + at}`);
}

/** `isKnown` says whether the user has spoken of a column by this name. */
export function readHeader(
  { cells, line }: CsvLine,
  isKnown: (name: string) => boolean,
  { names: given, optionNames }: RowReadOptions,
): CsvHeader {
  const names = cells.map(nameIn);
  const written = names.filter((name) => name !== undefined);
  if (given) return { names: given, isLine: written.length > 0 && written.every((name) => given.includes(name)) };
  const isNumber = (name: string): boolean =>
    /\d/.test(name) && (numberIn(name) !== undefined || isNumberWithComma(name));
  const numbers = written.filter(isNumber);
  if (numbers.length === 0 || written.some(isKnown) || (names[0] !== numbers[0] && isSeries(numbers))) {
    return { names, isLine: true };
  }
  const fault = `the first line has the number ${quote(numbers[0])}, so it may be a row and not a header`;
  throw faultOnLine(
    line,
    `${fault}; give ${optionNames.names} to name the columns, with the same names if it is a header`,
  );
}
