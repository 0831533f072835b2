// Each run's value at a place in a chart.
import { cutList } from "../../ui/cut.js";
import { el, muted } from "../../ui/dom.js";
import { numberText } from "../../ui/numbers.js";
import type { DrawnLine } from "./drawing.js";
import { indexesAt, lengthOf, nearestPlace, stepText } from "./lines.js";
import { swatch } from "./runs.js";

const MEAN_DIGITS = 6;

/** A run's points at a place, one for each pass. If it has none there, its nearest; with no place given, its last. */
function rowOf({ line, means }: DrawnLine, wanted: bigint | undefined): HTMLElement {
  const place = wanted === undefined ? undefined : nearestPlace([line], wanted);
  const indexes = place === undefined ? [lengthOf(line) - 1] : indexesAt(line, place);
  const last = indexes[indexes.length - 1];
  // Points of one time may have different steps.
  const ofStep = indexes.filter((index) => stepText(line, index) === stepText(line, last));
  return el(
    "li",
    { className: place === wanted ? "" : "muted" },
    swatch(line.run),
    el("span", { className: "name" }, line.run.label),
    el(
      "span",
      { className: means ? "reading long" : "reading" },
      cutList(ofStep, (index) => numberText(line.curve.values[index]), { shown: 2, inline: true }),
      muted(` at ${stepText(line, last)}`, means && `, smoothed ${numberText(means[last], MEAN_DIGITS)}`),
    ),
  );
}

export class Legend {
  readonly root = el("ul", { className: "legend", onpointerleave: () => this.#pickOut(undefined) });
  #rows = new Map<DrawnLine, HTMLElement>();

  constructor(private readonly onPick: (line: DrawnLine | undefined) => void) {}

  /** Shows each line's point at a place, and gives the same as one text. */
  show(lines: DrawnLine[], place: bigint | undefined): string {
    this.#rows = new Map(lines.map((line) => [line, rowOf(line, place)]));
    for (const [line, row] of this.#rows) row.onpointerenter = () => this.#pickOut(line);
    const rows = [...this.#rows.values()];
    this.root.replaceChildren(...rows);
    this.#pickOut(undefined);
    return rows.map(({ children }) => `${children[1].textContent}: ${children[2].textContent}`).join("; ");
  }

  /** Picks out a line, and scrolls to its row. */
  reveal(line: DrawnLine | undefined): void {
    this.#pickOut(line);
    const row = line && this.#rows.get(line);
    if (row) this.root.scrollTop = row.offsetTop - this.root.clientHeight / 2;
  }

  #pickOut(picked: DrawnLine | undefined): void {
    for (const [line, row] of this.#rows) row.classList.toggle("picked", line === picked);
    this.onPick(this.#rows.size > 1 ? picked : undefined);
  }
}
