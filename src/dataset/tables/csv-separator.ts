// Finds what separates the cells of a CSV file, from its first lines.
import Papa from "papaparse";

/** If several fit, the earlier is taken: a comma is the likeliest to be part of a name or of a number. */
const SEPARATORS = ["\t", "; ", ";", ", ", ",", "|"];
const SAMPLE_LINES = 20;

/** The line above the header by which a file tells Excel its separator. */
export const SEPARATOR_LINE = /^"?sep=([,;\t|])"?\r?\n/i;

export interface SeparatorChoice {
  readonly separator: string;
  /** Another one that the first lines fit as well. */
  readonly rival?: string | undefined;
}

function guess(text: string, delimitersToGuess: string[]): string | undefined {
  const { errors, meta } = Papa.parse(text, { delimitersToGuess, preview: 1, skipEmptyLines: "greedy" });
  return errors.some(({ type }) => type === "Delimiter") ? undefined : meta.delimiter;
}

/** Whether every line has as many cells as the header. */
function fits(separator: string, [header, ...rows]: string[]): boolean {
  const width = header.split(separator).length;
  return rows.every((row) => row.split(separator).length === width);
}

/** `head` is the start of the file, with LF for each line end. `usual` is the separator that its name suggests. */
export function chooseSeparator(head: string, usual: string): SeparatorChoice {
  const stated = SEPARATOR_LINE.exec(head)?.[1];
  if (stated) return { separator: stated };
  const unquoted = head.replace(/"[^"]*("|$)/g, "x");
  const lines = unquoted.split("\n", SAMPLE_LINES).filter((line) => line.trim() !== "");
  const inHeader = SEPARATORS.filter((separator) => lines[0]?.includes(separator));
  if (usual === "\t" && (inHeader.length === 0 || inHeader[0] === usual)) return { separator: usual };
  if (inHeader.length === 0) {
    // The file has one column, or this line is a title. The table's own separator then shows that it is no header.
    const rest = unquoted.slice(unquoted.lastIndexOf("\n", unquoted.search(/[,;\t]/)) + 1);
    return { separator: guess(rest, [",", ";", "\t"]) ?? usual };
  }
  const [separator, ...others] = inHeader.filter((candidate) => fits(candidate, lines));
  if (separator) return { separator, rival: others.find((other) => other[0] !== separator[0]) };
  return { separator: guess(unquoted, inHeader) ?? inHeader[0] };
}
