// What a file of JSON rows and a CSV file both come to.

import type { RowSpec } from "../../example/rows/row-spec.js";
import type { PlainRow } from "../../example/rows/values.js";
import type { WarningOptions } from "../../io/warning.js";
import type { DecodedSizeOptions } from "../../wire/decoded-size.js";
import { DecodeError, NO_OFFSET } from "../../wire/errors.js";
import type { FeaturePicker } from "./picker.js";

export interface RowReadOptions extends WarningOptions, DecodedSizeOptions {
  readonly picker: FeaturePicker;
  readonly spec: RowSpec | undefined;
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
  /** Where a fault of this row lies, such as `line 7, column 2`. */
  placeOf(fault: DecodeError): string;
}

export function faultOnLine(line: number, detail: string, cause?: unknown): DecodeError {
  return new DecodeError("malformed", NO_OFFSET, `line ${line}: ${detail}`, { cause });
}
