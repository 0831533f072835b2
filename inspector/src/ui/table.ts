import { type Child, el } from "./dom.js";

export interface TableOptions {
  /** How many of the first columns stay in view while the others scroll. */
  readonly pinned?: number;
  /** The columns, counted from 0, that hold numbers and so line up on the right. */
  readonly numeric?: readonly number[];
}

/** Pinned columns may cover this much of the table's width. In a narrow window, the later ones scroll too. */
const PINNED_SHARE = 0.6;

function pinColumns(scroller: HTMLElement, grid: HTMLTableElement, count: number): void {
  const heads = [...grid.rows[0].cells].slice(0, count);
  const rows = [...grid.rows].filter(({ cells }) => cells[0].colSpan === 1);
  const observer = new ResizeObserver(() => {
    let left = 0;
    for (const [column, width] of heads.map((head) => head.getBoundingClientRect().width).entries()) {
      const fits = left + width <= scroller.clientWidth * PINNED_SHARE;
      for (const { cells } of rows) {
        cells[column].classList.toggle("pinned", fits);
        cells[column].style.left = `${left}px`;
      }
      left += width;
    }
  });
  for (const element of [scroller, ...heads]) observer.observe(element);
}

/** A table that scrolls sideways. A row is its cells, or one element that spans all the columns. */
export function table(header: Child[], rows: (Child[] | HTMLElement)[], options: TableOptions = {}): HTMLElement {
  const { pinned = 0, numeric = [] } = options;
  const classOf = (column: number): string => (numeric.includes(column) ? "numeric" : "");
  const cellsOf = (row: Child[] | HTMLElement): HTMLElement[] =>
    Array.isArray(row)
      ? row.map((cell, column) => el("td", { className: classOf(column) }, cell))
      : [el("td", { className: "spanning", colSpan: header.length }, row)];
  const heads = header.map((name, column) => el("th", { scope: "col", className: classOf(column) }, name));
  const grid = el(
    "table",
    {},
    el("thead", {}, el("tr", {}, ...heads)),
    el("tbody", {}, ...rows.map((row) => el("tr", {}, ...cellsOf(row)))),
  );
  // Focusable, so that the keyboard can scroll a wide table.
  const scroller = el("div", { className: "scroller", tabIndex: 0 }, grid);
  if (pinned > 0) pinColumns(scroller, grid, pinned);
  return scroller;
}
