// Reads the cells of one CSV column. What a cell means depends on whether the column is text.
import { isTextKind, type RowColumn } from "../../example/rows/row-column.js";
import { badRow, Literal, type PlainCell, quote, valuesIn } from "../../example/rows/values.js";
import { warn } from "../../io/warning.js";
import { type DecodeError, locate } from "../../wire/errors.js";
import type { CellWriter } from "./cell-writer.js";
import { commaNumberIn, isNumberWithComma, jsonIn, MISSING_MARKS, numberIn, unguarded } from "./csv-cells.js";
import { faultOnLine, type RowReadOptions } from "./text-row.js";

/** Where semicolons are the separator, this is often a whole number with a point between its thousands. */
const WITH_THOUSANDS_POINT = /^-?[1-9]\d{0,2}\.\d{3}$/;

/** Once its texts outnumber its numbers by this many, a column is not searched for more numbers. */
const PLAINLY_TEXT = 100;

/** Where a cell is. */
export interface CellPlace {
  readonly line: number;
  readonly file: string | undefined;
  readonly separator: string;
}

/** The first cell of some sort. */
interface Sighting extends CellPlace {
  readonly cell: string;
}

function isTextList(json: PlainCell): boolean {
  return Array.isArray(json) && !json.some((value) => value instanceof Literal);
}

export class CsvColumn {
  /** Of the cells that were glanced at. */
  #numbers = 0;
  #texts = 0;
  /** Whether a number has a point that can only be a decimal one. */
  #hasDecimalPoint = false;
  #text: Sighting | undefined;
  #textList: Sighting | undefined;
  #missingMark: Sighting | undefined;
  #comma: Sighting | undefined;
  #thousandsPoint: Sighting | undefined;
  readonly #numberIn: (text: string) => Literal | undefined;

  constructor(
    readonly column: RowColumn,
    private readonly options: RowReadOptions,
  ) {
    this.#numberIn = options.decimalComma ? commaNumberIn : numberIn;
  }

  /** A cell's values as far as it alone shows them, or undefined if it may be missing. Takes note of what it is like. */
  glance(cell: string, place: CellPlace): PlainCell | undefined {
    if (cell === "" || this.column.statedKind) return undefined;
    if (this.#texts > this.#numbers + PLAINLY_TEXT) return this.#glanceAtJson(cell, place) ?? cell;
    const number = this.#numberIn(cell);
    if (number) {
      this.#numbers++;
      if (number.kind === "float" && !this.#hasDecimalPoint) this.#notePoint(cell, place);
      return number;
    }
    return this.#glanceAtOther(cell, place);
  }

  #glanceAtOther(cell: string, place: CellPlace): PlainCell | undefined {
    const text = cell.trim();
    if (text !== cell) return this.glance(text, place);
    if (MISSING_MARKS.has(text)) {
      this.#missingMark ??= { cell, ...place };
      return undefined;
    }
    const json = this.#glanceAtJson(cell, place);
    if (json !== undefined) return json;
    if (isNumberWithComma(text)) this.#comma ??= { cell, ...place };
    else {
      this.#texts++;
      this.#text ??= { cell, ...place };
    }
    return cell;
  }

  #glanceAtJson(cell: string, place: CellPlace): PlainCell | undefined {
    const json = jsonIn(cell);
    if (json !== undefined && isTextList(json)) this.#textList ??= { cell, ...place };
    return json;
  }

  #notePoint(cell: string, place: CellPlace): void {
    if (place.separator.startsWith(";") && WITH_THOUSANDS_POINT.test(cell)) this.#thousandsPoint ??= { cell, ...place };
    else this.#hasDecimalPoint = true;
  }

  /** Call it after the last glance. */
  settle(): void {
    // With no number beside it, NA may well be Namibia.
    if (this.#missingMark && !this.#textList) this.column.kind ??= "string";
  }

  /** Refuses cells that could be read in two ways, and warns if a few texts have turned numbers into text. */
  check(): void {
    const { name } = this.column;
    const { adviseKind, optionNames } = this.options;
    const text = this.#text;
    if (text && this.#textList) throw this.#faultAt(this.#textList, this.#listAmongText());
    if (!text && this.#comma) {
      const ways = `give ${optionNames.decimalComma} if that is a decimal comma, or remove the commas between thousands`;
      const keep = `or give ${adviseKind([name], "string")} to keep it as text`;
      throw this.#faultAt(this.#comma, `looks like a number with a comma in it; ${ways}, ${keep}`);
    }
    if (!text && this.#thousandsPoint && !this.#hasDecimalPoint && !this.options.decimalComma) {
      const ways = `give ${optionNames.decimalComma} if so, and ${adviseKind([name], "float")} if not`;
      throw this.#faultAt(this.#thousandsPoint, `may have its point between thousands; ${ways}`);
    }
    if (text && this.#numbers >= this.#texts) {
      const message = `column ${quote(name)} has numbers, but is read as text because of ${quote(text.cell)} on line ${text.line}`;
      warn(this.options, { code: "doubtful-value", message, file: text.file });
    }
  }

  #listAmongText(): string {
    const advise = (kind: "string" | "bytes"): string => this.options.adviseKind([this.column.name], kind);
    return `looks like a list among plain text; give ${advise("string")} if it is text, or ${advise("bytes")} if it is a list`;
  }

  #describe(cell: string, fault: string): string {
    return `column ${quote(this.column.name)} has ${quote(cell)}, which ${fault}`;
  }

  #faultAt({ cell, line, file }: Sighting, fault: string): DecodeError {
    return locate(faultOnLine(line, this.#describe(cell, fault)), { file }) as DecodeError;
  }

  /** A cell's values, or undefined for a missing feature. */
  read(cell: string): PlainCell | undefined {
    if (cell === "") return undefined;
    if (isTextKind(this.column.kind)) return this.#readText(cell);
    return this.#numberIn(cell) ?? this.#readOther(cell);
  }

  /** Reads what is not a bare number, in a column that is not text. */
  #readOther(cell: string): PlainCell | undefined {
    const text = cell.trim();
    if (text === "" || MISSING_MARKS.has(text)) return undefined;
    const values = this.#numberIn(text) ?? jsonIn(text);
    if (values !== undefined) return values;
    if (!this.column.statedKind) return unguarded(cell);
    // A stated kind reads any number, such as `007`. But among decimal commas, `1.5` must not pass for one.
    if (!this.options.decimalComma || !text.includes(".")) return text;
    throw badRow(this.#describe(cell, "is not a number with a decimal comma"));
  }

  #readText(cell: string): PlainCell {
    const { statedKind, rule } = this.column;
    const isDeclaredList = rule?.isScalar === false;
    const json = statedKind === "string" && !isDeclaredList ? undefined : jsonIn(cell);
    if (json === undefined) return unguarded(cell);
    // Among text, `[1]` is a footnote.
    if (!isDeclaredList && valuesIn(json).some((value) => value instanceof Literal)) return cell;
    // Only a row that came too late to be glanced at can be like this.
    if (this.#text && isTextList(json)) throw badRow(this.#describe(cell, this.#listAmongText()));
    return json;
  }

  /** The cell for another table. Only decimal commas are respelled, since that was asked for. */
  copy(cell: string, writer: CellWriter): string {
    const isConverted = this.options.decimalComma && !isTextKind(this.column.kind);
    return (isConverted && commaNumberIn(cell.trim())?.text) || writer.copy(cell);
  }
}
