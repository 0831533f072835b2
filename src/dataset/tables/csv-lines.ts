// Cuts a CSV file into rows of cells. Papa Parse does the parsing, on a block of whole lines at a time.
import Papa from "papaparse";
import { checkTextCost, costOfText } from "../../convert/text-cost.js";
import { chunksUpTo } from "../../io/framing.js";
import { type Input, iterate } from "../../io/input.js";
import { peek } from "../../io/zlib/inflate.js";
import { utf8Text } from "../../text/bytes.js";
import { isUtf16, looksLikeText } from "../../text/decode.js";
import { DecodeError } from "../../wire/errors.js";
import { chooseSeparator, SEPARATOR_LINE } from "./csv-separator.js";
import { faultOnLine, type RowReadOptions } from "./text-row.js";

/** A row of the file, which goes on past its first line if a quoted cell has a line break. */
export interface CsvLine {
  readonly cells: string[];
  readonly line: number;
  readonly text: string;
  readonly separator: string;
}

interface Dialect {
  readonly separator: string;
  /** A CR before an LF is dealt with apart, since one file may have both kinds of line end. */
  readonly newline: "\n" | "\r";
  /** Whether the first line states the separator. */
  readonly isStated: boolean;
}

const BLOCK_BYTES = 1 << 16;
/** In characters. A quote that is never closed would otherwise take the rest of the file into memory. */
const MAX_OPEN_QUOTE = 1 << 24;
/** Well below the longest string that an engine can make. */
const MAX_LINE_BYTES = 1 << 28;
const QUOTING = 'a quote inside a cell is written twice, with quotes around the whole cell, as in "5"" disk"';

async function findDialect(input: Input, usualSeparator: string, options: RowReadOptions): Promise<Dialect> {
  const bytes = await peek(input, BLOCK_BYTES);
  const header = bytes.subarray(0, bytes.findIndex((byte) => byte === 0x0a || byte === 0x0d) + 1 || undefined);
  // A workbook is often only renamed to `.csv`.
  if (bytes.length > 0 && (isUtf16(header) || !looksLikeText(header))) {
    const found = isUtf16(header) ? "is UTF-16" : "is binary, as a workbook is, or it is UTF-16";
    throw faultOnLine(1, `the file ${found}; save it as CSV in UTF-8`);
  }
  const head = new TextDecoder().decode(bytes);
  const unquoted = head.replace(/(?<=^|[,;|\s])"[^"]*(""[^"]*)*("|$)/g, "x");
  const newline = /^[^\r\n]*\r+(?![\r\n])/.test(unquoted) ? "\r" : "\n";
  const stated = SEPARATOR_LINE.exec(head.split(newline, 1)[0])?.[1];
  const lines = unquoted.split(newline).filter((line) => line.trim() !== "");
  if (bytes.length >= BLOCK_BYTES && lines.length > 1) lines.pop();
  const separator = stated ?? chooseSeparator(lines, usualSeparator, options.decimalComma ?? false);
  return { separator, newline, isStated: stated !== undefined };
}

/** The input in blocks that end where lines do, so that none cuts a character in two. */
async function* readBlocks(input: Input, newline: string): AsyncGenerator<Uint8Array> {
  let held: Uint8Array[] = [];
  let heldBytes = 0;
  for await (const chunk of iterate(() => [input, chunksUpTo(BLOCK_BYTES)], undefined)) {
    const end = chunk.lastIndexOf(newline.charCodeAt(0)) + 1;
    if (end > 0) {
      yield Buffer.concat([...held, chunk.subarray(0, end)]);
      held = [];
      heldBytes = 0;
    }
    if (end < chunk.length) held.push(chunk.slice(end));
    heldBytes += chunk.length - end;
    if (heldBytes > MAX_LINE_BYTES) {
      throw new DecodeError(
        "too-large",
        input.buffer.offset - heldBytes,
        `a line is longer than ${MAX_LINE_BYTES} bytes`,
      );
    }
  }
  if (held.length > 0) yield Buffer.concat([...held, Buffer.from(newline)]);
}

function countOf(char: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(char); at >= 0; at = text.indexOf(char, at + 1)) count++;
  return count;
}

/** Many TSV files have no quoting, so a quote that merely starts some text takes the rows after it into its cell. */
function hidesRows({ cells, text, separator }: CsvLine, newline: string): boolean {
  if (separator !== "\t" || !cells.some((cell) => cell.includes(newline) && cell.includes("\t"))) return false;
  const lines = text.slice(0, -1).split(newline);
  return lines.every((line) => line.trim() === "" || countOf("\t", line) === cells.length - 1);
}

class RowCutter {
  /** The text of a row whose quote is still open. */
  #open = "";
  /** How long that was when it was last parsed. Waiting until it has doubled keeps the work linear. */
  #triedLength = 0;
  /** The line on which the next row starts. */
  #line = 1;

  constructor(
    private readonly dialect: Dialect,
    private readonly options: RowReadOptions,
  ) {}

  /** Adds the rows that a block completes to `rows`, up to any fault. */
  add(block: Uint8Array, rows: CsvLine[]): void {
    const text = this.#decode(block);
    // Each of several joined files may start with a byte order mark.
    this.#open = this.#open === "" ? text.replace(/^\uFEFF+/, "") : this.#open + text;
    if (this.#open.length >= Math.min(2 * this.#triedLength, MAX_OPEN_QUOTE)) this.#parse(rows);
    if (this.#triedLength > MAX_OPEN_QUOTE) {
      throw faultOnLine(this.#line, `a quote is not closed within ${MAX_OPEN_QUOTE} characters; ${QUOTING}`);
    }
  }

  end(rows: CsvLine[]): void {
    this.#parse(rows);
    if (this.#open !== "") throw faultOnLine(this.#line, `a quote is never closed; ${QUOTING}`);
  }

  #decode(block: Uint8Array): string {
    const text = utf8Text(block);
    if (text !== undefined) return text;
    const sound = new TextDecoder().decode(block).split("\uFFFD", 1)[0];
    const line = this.#line + countOf(this.dialect.newline, this.#open + sound);
    throw faultOnLine(line, "the text is not UTF-8; save it as UTF-8");
  }

  #parse(rows: CsvLine[]): void {
    const { separator, newline } = this.dialect;
    const text = this.#open;
    let start = 0;
    const step = ({ data, errors, meta }: Papa.ParseStepResult<string[]>): void => {
      if (errors.some(({ code }) => code !== "MissingQuotes")) {
        throw faultOnLine(this.#line, `a quoted cell goes on after its closing quote; ${QUOTING}`);
      }
      if (errors.length > 0 || meta.cursor === start) return;
      rows.push(this.#rowOf(data, text.slice(start, meta.cursor)));
      start = meta.cursor;
    };
    Papa.parse(text, { delimiter: separator, newline, step, fastMode: false });
    this.#open = text.slice(start);
    this.#triedLength = this.#open.length;
  }

  #rowOf(cells: string[], text: string): CsvLine {
    const { separator, newline } = this.dialect;
    const row = { cells, text, separator, line: this.#line };
    checkTextCost(text, costOfText, this.options);
    const last = cells[cells.length - 1];
    const endsUnquoted = (): boolean => `${separator}${text}`.endsWith(`${separator}${last}\n`);
    if (last.endsWith("\r") && endsUnquoted()) cells[cells.length - 1] = last.replace(/\r+$/, "");
    this.#line += countOf(newline, text);
    if (this.#line > row.line + 1 && hidesRows(row, newline)) {
      const fault = `a quote joins lines ${row.line} to ${this.#line - 1} into one row, although each looks like a row`;
      throw faultOnLine(row.line, `${fault}; ${QUOTING}`);
    }
    return row;
  }
}

/** Yields the rows in batches, blank lines included. The rows before a fault come first. */
export async function* readCsvLines(
  input: Input,
  usualSeparator: string,
  options: RowReadOptions,
): AsyncGenerator<CsvLine[]> {
  const dialect = await findDialect(input, usualSeparator, options);
  const cutter = new RowCutter(dialect, options);
  const rows: CsvLine[] = [];
  const take = (): CsvLine[] => rows.splice(0).filter(({ line }) => line > 1 || !dialect.isStated);
  try {
    for await (const block of readBlocks(input, dialect.newline)) {
      cutter.add(block, rows);
      yield take();
    }
    cutter.end(rows);
  } catch (error) {
    yield take();
    throw error;
  }
  yield take();
}
