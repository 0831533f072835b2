import { escapeControls } from "../text/escape.js";
import type { Output } from "./output.js";

export { countsText, plural } from "../text/words.js";

export type Cell = string | number | bigint | null | undefined;

/** The heights of a small chart in a cell. */
export const BARS = "▁▂▃▄▅▆▇█";

/** Column widths come from this many rows, so that a long table streams. */
const MEASURED_ROWS = 1000;
/** A longer cell pushes its own row out, and leaves the others narrow. */
const WIDEST_COLUMN = 60;

/** Prints aligned columns, with control characters escaped. An empty `header` is not printed. */
export async function printTable(
  out: Output,
  header: string[],
  rows: Iterable<Cell[]> | AsyncIterable<Cell[]>,
  indent = "",
): Promise<void> {
  let held: string[][] | undefined = header.length > 0 ? [header] : [];
  const widths: number[] = [];
  const print = (cells: string[]): Promise<void> | undefined =>
    out.write(
      `${indent}${cells
        .map((cell, column) => cell.padEnd(widths[column]))
        .join("  ")
        .trimEnd()}\n`,
    );
  const release = async (): Promise<void> => {
    const first = held ?? [];
    held = undefined;
    for (const cells of first) {
      for (const [column, { length }] of cells.entries())
        widths[column] = Math.max(widths[column] ?? 0, Math.min(length, WIDEST_COLUMN));
    }
    // A header alone says nothing.
    if (first.length > Math.sign(header.length)) for (const cells of first) await print(cells);
  };
  try {
    for await (const row of rows) {
      const cells = row.map((cell) => escapeControls(`${cell ?? ""}`));
      if (!held) await print(cells);
      else if (held.push(cells) > MEASURED_ROWS) await release();
    }
  } finally {
    await release();
  }
}

export function printLine(out: Output, text: string): Promise<void> | undefined {
  return out.write(`${escapeControls(text)}\n`);
}
