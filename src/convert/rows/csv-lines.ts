// Cuts a CSV file into rows of cells, a line at a time.
import Papa from "papaparse";
import { peek } from "../../io/inflate.js";
import type { Input } from "../../io/input.js";
import { DecodeError } from "../../wire/errors.js";
import { costOfText, type DecodedSizeOptions } from "../decoded-size.js";
import { CARRIAGE_RETURN, type FindEnd, LINE_FEED, readParts, type TextPart } from "../text-parts.js";
import { faultOnLine } from "./text-row.js";

/** A row of the file, which goes on past its first line if a quoted cell has a line break. */
export interface CsvLine {
  readonly cells: string[];
  readonly line: number;
  readonly text: string;
}

/** If two fit equally well, the earlier is taken. */
const SEPARATORS = [", ", ",", "; ", ";", "\t", "|"];
const HEAD_BYTES = 1 << 16;
/** In characters. A quote that is never closed would otherwise take the rest of the file into memory. */
const MAX_ROW_LENGTH = 1 << 26;
const QUOTING = 'a quote inside a cell is written twice, with quotes around the whole cell, as in "5"" disk"';

function guessSeparator(text: string, delimitersToGuess: string[]): string | undefined {
  const { errors, meta } = Papa.parse(text, { delimitersToGuess, preview: 1, skipEmptyLines: "greedy" });
  return errors.some(({ type }) => type === "Delimiter") ? undefined : meta.delimiter;
}

/** `head` is the start of the file, and `usual` is the separator that its name suggests. */
function chooseSeparator(head: string, usual: string): string {
  const unquoted = head.replace(/"[^"]*("|$)/g, "x");
  const [header] = unquoted.split("\n", 1);
  const inHeader = SEPARATORS.filter((separator) => header.includes(separator));
  if (inHeader.length > 0) return guessSeparator(unquoted, inHeader) ?? inHeader[0];
  if (usual === "\t") return usual;
  // The file has one column, or this line is a title. The table's own separator then shows that it is no header.
  const rest = unquoted.slice(unquoted.lastIndexOf("\n", unquoted.search(/[,;\t]/)) + 1);
  return guessSeparator(rest, [",", ";", "\t"]) ?? usual;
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
  options: DecodedSizeOptions,
): AsyncGenerator<CsvLine> {
  const head = new TextDecoder().decode(await peek(input, HEAD_BYTES));
  const delimiter = chooseSeparator(head.replace(/\r\n?/g, "\n").replace(/^\s*\n/, ""), usualSeparator);
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  // Whatever gave a file its CRLF has usually given it to the line breaks inside cells too.
  const isCrlf = /^[^\n]*\r\n/.test(head);
  /** Whether the header has a space after each separator, which some of the other lines may lack. */
  let isSpaced: boolean | undefined;
  let open: { line: number; text: string } | undefined;
  for await (const part of readLines(input, options)) {
    const text = isCrlf ? part.text.replace("\r\n", "\n") : part.text;
    if (!open && text.trim() === "" && !text.includes(delimiter)) continue;
    const row = { line: open?.line ?? part.line, text: (open?.text ?? "") + text };
    // Trying only the new line keeps a cell of many lines from being parsed again for each.
    const isStillOpen = open && !cellsOf(parser, `"${text}`, row.line);
    const cells = isStillOpen ? undefined : cellsOf(parser, row.text, row.line);
    open = cells ? undefined : row;
    if (cells) {
      isSpaced ??= cells.length > 1 && cells.slice(1).every((cell) => /^ \S/.test(cell));
      yield { cells: isSpaced ? cells.map((cell) => cell.replace(/^ /, "")) : cells, line: row.line, text: row.text };
    } else if (row.text.length > MAX_ROW_LENGTH) {
      throw faultOnLine(row.line, `a quote is not closed within ${MAX_ROW_LENGTH} characters; ${QUOTING}`);
    }
  }
  if (open) throw faultOnLine(open.line, `a quote is never closed; ${QUOTING}`);
}
