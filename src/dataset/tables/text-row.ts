// What a file of JSON rows and a CSV file both come to.
import type { KindOptions } from "../../example/rows/row-encoder.js";
import type { PlainRow } from "../../example/rows/values.js";
import type { WarningOptions } from "../../io/warning.js";
import type { DecodedSizeOptions } from "../../wire/decoded-size.js";
import { DecodeError, NO_OFFSET } from "../../wire/errors.js";
import type { CellWriter } from "./cell-writer.js";
import type { OptionNames } from "./option-names.js";

export interface RowReadOptions extends WarningOptions, DecodedSizeOptions, KindOptions {
  readonly optionNames: OptionNames;
  /** Whether to read the feature of this name. */
  readonly wants: (name: string) => boolean;
  /** The only features to convert. */
  readonly features?: readonly string[] | undefined;
  /** The names of a table's columns, if its first line does not give them. */
  readonly names?: readonly string[] | undefined;
  /** Whether a CSV writes twelve and a half as `12,5`. */
  readonly decimalComma?: boolean | undefined;
}

/** One row of a file. Its methods throw a `DecodeError` that does not say where the row is. */
export interface TextRow {
  /** Where it starts. */
  readonly line: number;
  /** The length of its text. */
  readonly size: number;
  /** Its values as far as the row alone shows them, for choosing kinds. */
  glance(): PlainRow;
  /** Its values, now that the kinds are chosen. */
  read(): PlainRow;
  /** Its features as the cells of another table, with each number as it was written. */
  copy(writer: CellWriter): Iterable<[name: string, cell: string]>;
}

export function faultOnLine(line: number, detail: string, cause?: unknown): DecodeError {
  return new DecodeError("malformed", NO_OFFSET, `line ${line}: ${detail}`, { cause });
}
