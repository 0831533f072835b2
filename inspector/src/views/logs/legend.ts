// What a chart says in words: each run's value at a step, and the values that its lines cannot show.
import { cutList } from "../../ui/cut.js";
import { type Child, counted, el, link, muted } from "../../ui/dom.js";
import { numberText } from "../../ui/numbers.js";
import type { DrawnLine } from "./drawing.js";
import { indexFrom, type Line, nearestStep, stepAt } from "./lines.js";
import { swatch } from "./runs.js";

const MEAN_DIGITS = 6;

/** A run's point at a step. If it has none there, or no step is given, another point with its own step. */
function rowOf({ line, means }: DrawnLine, wanted: bigint | undefined): HTMLElement {
  const step = wanted === undefined ? stepAt(line, line.steps.length - 1) : nearestStep([line], wanted);
  const index = indexFrom(line, step);
  const values = line.values.slice(index, indexFrom(line, step + 1n));
  return el(
    "li",
    { className: wanted === undefined || step === wanted ? "" : "muted" },
    swatch(line.run, line.isReplaced ? "replaced" : "line"),
    el("span", { className: "name" }, line.run.label, line.isReplaced && " (replaced)"),
    el(
      "span",
      { className: means ? "reading long" : "reading" },
      cutList(values, (value) => numberText(value), { shown: 2, inline: true }),
      muted(` at step ${step}`, means && `, smoothed ${numberText(means[index], MEAN_DIGITS)}`),
    ),
  );
}

export class Legend {
  readonly root = el("ul", { className: "legend", onpointerleave: () => this.#pickOut(undefined) });
  #rows = new Map<DrawnLine, HTMLElement>();

  constructor(private readonly onPick: (line: DrawnLine | undefined) => void) {}

  /** Shows each line's point at a step, and gives the same as one text. */
  show(lines: DrawnLine[], step: bigint | undefined): string {
    this.#rows = new Map(lines.map((line) => [line, rowOf(line, step)]));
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

const NOT_FINITE: [label: string, matches: (value: number) => boolean][] = [
  ["× NaN", Number.isNaN],
  ["△ ∞", (value) => value === Number.POSITIVE_INFINITY],
  ["▽ -∞", (value) => value === Number.NEGATIVE_INFINITY],
];

function isBelowLogScale(value: number): boolean {
  return value <= 0 && Number.isFinite(value);
}

/** Counts the values that are not on a line, with a link to the first of each kind. */
export function gapNotes(lines: readonly Line[], isLog: boolean, goTo: (step: bigint) => void): Child[] {
  const found = [...NOT_FINITE, ["A log scale cannot show 0 or less", isBelowLogScale] as const].map(
    ([label, matches]) => ({ label, matches, count: 0, first: undefined as bigint | undefined }),
  );
  for (const line of lines) {
    for (let i = 0; i < line.values.length; i++) {
      const value = line.values[i];
      if (Number.isFinite(value) && !(isLog && value <= 0)) continue;
      const kind = found.find(({ matches }) => matches(value)) as (typeof found)[number];
      kind.count++;
      if (kind.first === undefined || stepAt(line, i) < kind.first) kind.first = stepAt(line, i);
    }
  }
  return found.map(
    ({ label, count, first }) =>
      first !== undefined &&
      el(
        "p",
        { className: "bad" },
        `${label}: ${counted(count, "point")}, ${count > 1 ? "the first " : ""}at `,
        link(`step ${first}`, () => goTo(first)),
      ),
  );
}
