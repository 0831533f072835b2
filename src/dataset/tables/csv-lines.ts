// Cuts a CSV file into rows of cells, a line at a time.
import Papa from "papaparse";
import { costOfText } from "../../convert/text-cost.js";
import { CARRIAGE_RETURN, type FindEnd, LINE_FEED, readParts, type TextPart } from "../../convert/text-parts.js";
import type { Input } from "../../io/input.js";
import { type WarningOptions, warn } from "../../io/warning.js";
import { peek } from "../../io/zlib/inflate.js";
import { isUtf16, looksLikeText } from "../../text/decode.js";
import type { DecodedSizeOptions } from "../../wire/decoded-size.js";
import { DecodeError } from "../../wire/errors.js";
import { chooseSeparator, SEPARATOR_LINE } from "./csv-separator.js";
import { faultOnLine } from "./text-row.js";

/** A row of the file, which goes on past its first line if a quoted cell has a line break. */
export interface CsvLine {
  readonly cells: string[];
  readonly line: number;
  readonly text: string;
  readonly separator: string;
}

const HEAD_BYTES = 1 << 16;
/** In characters. A quote that is never closed would otherwise take the rest of the file into memory. */
const MAX_ROW_LENGTH = 1 << 26;
const QUOTING = 'a quote inside a cell is written twice, with quotes around the whole cell, as in "5"" disk"';

/** The start of the file, from its first line that is not blank. A workbook is often only renamed to `.csv`. */
async function readHead(input: Input): Promise<string> {
  const bytes = await peek(input, HEAD_BYTES);
  const header = bytes.subarray(0, bytes.indexOf(LINE_FEED) + 1 || undefined);
  if (bytes.length > 0 && (isUtf16(header) || !looksLikeText(header))) {
    const found = isUtf16(header) ? "is UTF-16" : "is binary, as a workbook is, or it is UTF-16";
    throw faultOnLine(1, `the file ${found}; save it as CSV in UTF-8`);
  }
  return new TextDecoder().decode(bytes);
}

function separatorOf(head: string, usual: string, file: string | undefined, options: WarningOptions): string {
  const { separator, rival } = chooseSeparator(head.replace(/\r\n?/g, "\n").replace(/^\s*\n/, ""), usual);
  if (rival) {
    const [taken, other] = [separator, rival].map((text) => JSON.stringify(text[0]));
    const message = `the separator is taken to be ${taken}, although ${other} fits too; quote the names that hold either`;
    warn(options, { code: "doubtful-value", message, file });
  }
  return separator;
}

/** Many TSV files have no quoting, so a quote that merely starts some text takes the rows after it into its cell. */
function mayHideRows({ cells, text, separator }: CsvLine): boolean {
  const lines = text.replace(/\n$/, "").split("\n");
  return separator === "\t" && cells.length > 1 && lines.every((line) => line.split(separator).length === cells.length);
}

/** A line ends with LF, CRLF or CR. */
function startLine(): FindEnd {
  let isAfterReturn = false;
  return (bytes, start, end) => {
    for (let at = start; at < end; at++) {
      if (bytes[at] === LINE_FEED) return at + 1;
      if (isAfterReturn) return at;
      isAfterReturn = bytes[at] === CARRIAGE_RETURN;
    }
    return -1;
  };
}

async function* readLines(input: Input, options: DecodedSizeOptions): AsyncGenerator<TextPart> {
  let line = 1;
  try {
    for await (const part of readParts(input, { startPart: startLine, costOf: costOfText }, options)) {
      yield part;
      line++;
    }
  } catch (cause) {
    if (!(cause instanceof DecodeError)) throw cause;
    throw new DecodeError(cause.code, cause.offset, `line ${line}: ${cause.detail}`, { cause });
  }
}

/** Parses one row. Undefined if its last cell's quote is still open. */
function cellsOf(parser: Papa.Parser, text: string, line: number): string[] | undefined {
  const { data, errors }: Papa.ParseResult<string[]> = parser.parse(text.replace(/\r?\n?$/, "\n"), 0, false);
  if (errors.length === 0) return data[0];
  if (errors[0].code === "MissingQuotes") return undefined;
  throw faultOnLine(line, `a quoted cell goes on after its closing quote; ${QUOTING}`);
}

/** Yields every row that is not a blank line. */
export async function* readCsvLines(
  input: Input,
  usualSeparator: string,
  options: DecodedSizeOptions & WarningOptions,
): AsyncGenerator<CsvLine> {
  const { file } = input;
  const head = await readHead(input);
  const separator = separatorOf(head, usualSeparator, file, options);
  const parser = new Papa.Parser({ delimiter: separator, newline: "\n" });
  // Whatever gave a file its CRLF has usually given it to the line breaks inside cells too.
  const isCrlf = /^[^\n]*\r\n/.test(head);
  /** Whether the header has a space after each separator, which some of the other lines may lack. */
  let isSpaced: boolean | undefined;
  let open: { line: number; text: string } | undefined;
  for await (const part of readLines(input, options)) {
    const text = isCrlf ? part.text.replace("\r\n", "\n") : part.text;
    if (!open && text.trim() === "" && !text.includes(separator)) continue;
    if (!open && isSpaced === undefined && SEPARATOR_LINE.test(text)) continue;
    const row = { line: open?.line ?? part.line, text: (open?.text ?? "") + text };
    // Trying only the new line keeps a cell of many lines from being parsed again for each.
    const isStillOpen = open && !cellsOf(parser, `"${text}`, row.line);
    const cells = isStillOpen ? undefined : cellsOf(parser, row.text, row.line);
    if (open && cells && mayHideRows({ ...row, cells, separator })) {
      const fault = `a quote joins lines ${row.line} to ${part.line} into one row, although each looks like a row`;
      warn(options, { code: "doubtful-value", message: `${fault}; ${QUOTING}`, file });
    }
    open = cells ? undefined : row;
    if (cells) {
      isSpaced ??= cells.length > 1 && cells.slice(1).every((cell) => /^ \S/.test(cell));
      yield {
        cells: isSpaced ? cells.map((cell) => cell.replace(/^ /, "")) : cells,
        line: row.line,
        text: row.text,
        separator,
      };
    } else if (row.text.length > MAX_ROW_LENGTH) {
      throw faultOnLine(row.line, `a quote is not closed within ${MAX_ROW_LENGTH} characters; ${QUOTING}`);
    }
  }
  if (open) throw faultOnLine(open.line, `a quote is never closed; ${QUOTING}`);
}
