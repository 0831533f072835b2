// A file of plain JSON objects, one a line or indented.
import { startValue } from "../../convert/formats/json.js";
import { costOfText } from "../../convert/text-cost.js";
import { readParts } from "../../convert/text-parts.js";
import { FlatRows } from "../../example/rows/read-flat.js";
import { isJsonObject, parseExactJson, plainRowOf } from "../../example/rows/read-json.js";
import type { ColumnSet } from "../../example/rows/row-encoder.js";
import { badRow, type PlainRow } from "../../example/rows/values.js";
import type { Input } from "../../io/input.js";
import { warn } from "../../io/warning.js";
import { countLineBreaks } from "../../text/place.js";
import { DecodeError } from "../../wire/errors.js";
import type { CellWriter } from "./cell-writer.js";
import { faultOnLine, type RowReadOptions, type TextRow } from "./text-row.js";

class JsonRow implements TextRow {
  readonly size: number;

  constructor(
    readonly line: number,
    private readonly text: string,
    private readonly flatRows: FlatRows,
    private readonly features: ColumnSet,
    private readonly options: RowReadOptions,
  ) {
    this.size = text.length;
  }

  glance(): PlainRow {
    return this.read();
  }

  read(): PlainRow {
    const { wants, optionNames } = this.options;
    const flat = this.flatRows.read(this.text);
    if (flat) return flat;
    const json = parseExactJson(this.text);
    try {
      return plainRowOf(json, wants);
    } catch (cause) {
      // Rows from elsewhere often have a nested member that the user does not need.
      if (!(cause instanceof DecodeError) || !isJsonObject(json)) throw cause;
      throw badRow(`${cause.detail}; ${optionNames.features} can name the others, to leave it out`, cause);
    }
  }

  *copy(writer: CellWriter): Generator<[string, string]> {
    const { names, cells } = this.read();
    for (const [at, name] of names.entries()) {
      const cell = cells[at];
      if (cell !== undefined) yield [name, writer.plain(cell, this.features.at(at, name).hasList)];
    }
  }
}

/** Yields batches of one row. */
export async function* readJsonRows(
  input: Input,
  features: ColumnSet,
  options: RowReadOptions,
): AsyncGenerator<TextRow[]> {
  const flatRows = new FlatRows(options.wants);
  let isEmpty = true;
  for await (const part of readParts(input, { startPart: startValue, costOf: costOfText }, options)) {
    const text = part.text.trimStart();
    if (text === "") continue;
    isEmpty = false;
    const line = part.line + countLineBreaks(part.text.slice(0, -text.length));
    if (text.startsWith("["))
      throw faultOnLine(line, "expected a JSON object for each row, and not an array; jq -c '.[]' unwraps one");
    yield [new JsonRow(line, text, flatRows, features, options)];
  }
  if (isEmpty) warn(options, { code: "empty-file", message: "the file is empty", file: input.file });
}
