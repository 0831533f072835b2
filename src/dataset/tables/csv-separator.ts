// Finds what separates the cells of a CSV file, from its first lines.
import { faultOnLine } from "./text-row.js";

/** If several fit, the earlier is taken. */
const SEPARATORS = ["\t", "; ", ";", ", ", ",", "|"];
const SAMPLE_LINES = 20;

/** The line above the header by which a file tells Excel its separator. */
export const SEPARATOR_LINE = /^"?sep=([,;\t|])"?\r*$/im;

export const STATE_SEPARATOR = "a first line such as sep=, states the separator";

/** Whether every line has as many cells as the first, and more than one. */
function fits(separator: string, [first, ...others]: string[]): boolean {
  const width = first.split(separator).length;
  return width > 1 && others.every((line) => line.split(separator).length === width);
}

/**
 * `head` is whole lines from the start of the file, with no quoted text and no blank line.
 * `usual` is the separator that the file's name suggests.
 */
export function chooseSeparator(head: string[], usual: string, hasDecimalCommas: boolean): string {
  const lines = head.slice(0, SAMPLE_LINES);
  const inHeader = SEPARATORS.filter((separator) => lines[0]?.includes(separator));
  if (usual === "\t" && (inHeader.length === 0 || inHeader[0] === usual)) return usual;
  if (inHeader.length === 0) {
    // The file has one column, or this line is a title. The table's own separator then shows that it is no header.
    const below = (separator: string): string[] => lines.slice(lines.findIndex((line) => line.includes(separator)));
    return (
      [usual, ";", "\t"].find((other) => lines.length > 2 && below(other).length > 1 && fits(other, below(other))) ??
      usual
    );
  }
  const fitting = inHeader.filter((separator) => fits(separator, lines));
  if (fitting[0]?.startsWith(";") && fitting.includes(",") && !hasDecimalCommas) {
    throw faultOnLine(1, `both ";" and "," could separate the cells; ${STATE_SEPARATOR}`);
  }
  const widthBy = (separator: string): number => lines[0].split(separator).length;
  const bare = inHeader.filter((separator) => separator.length === 1);
  return fitting[0] ?? bare.sort((a, b) => widthBy(b) - widthBy(a))[0];
}
