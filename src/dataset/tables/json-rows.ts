// A file of plain JSON objects, one a line or indented.

import { startValue } from "../../convert/formats/json.js";
import { costOfText } from "../../convert/text-cost.js";
import { readParts } from "../../convert/text-parts.js";
import { readPlainRow } from "../../example/rows/read-json.js";
import { badRow, type PlainRow } from "../../example/rows/values.js";
import type { Input } from "../../io/input.js";
import { warn } from "../../io/warning.js";
import { countLineBreaks } from "../../text/place.js";
import { DecodeError } from "../../wire/errors.js";
import type { FeaturePicker } from "./picker.js";
import { faultOnLine, type RowReadOptions, type TextRow } from "./text-row.js";

function readRow(text: string, picker: FeaturePicker): PlainRow {
  try {
    return readPlainRow(text, picker.wants);
  } catch (cause) {
    // Rows from elsewhere often have a nested member that the user does not need.
    if (!(cause instanceof DecodeError) || !cause.detail.startsWith("feature ")) throw cause;
    throw badRow(`${cause.detail}; --features can name the others, to leave it out`, cause);
  }
}

export async function* readJsonRows(input: Input, options: RowReadOptions): AsyncGenerator<TextRow> {
  let isEmpty = true;
  for await (const part of readParts(input, { startPart: startValue, costOf: costOfText }, options)) {
    const text = part.text.trimStart();
    if (text === "") continue;
    isEmpty = false;
    const line = part.line + countLineBreaks(part.text.slice(0, -text.length));
    if (text.startsWith("["))
      throw faultOnLine(line, "expected a JSON object for each row, and not an array; jq -c '.[]' unwraps one");
    const read = (): PlainRow => readRow(text, options.picker);
    yield { line, size: text.length, glance: read, read, placeOf: () => `line ${line}` };
  }
  if (isEmpty) warn(options, { code: "empty-file", message: "the file is empty", file: input.file });
}
