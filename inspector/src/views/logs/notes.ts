// What a chart's lines cannot show, in words, run by run.
import { cutList } from "../../ui/cut.js";
import { type Child, counted, el, link, muted } from "../../ui/dom.js";
import { type Line, lengthOf, stepText } from "./lines.js";
import { hasHeight } from "./paths.js";
import type { Run } from "./runs.js";

/** Something that a line has `count` times, first at `index`. */
interface Finding {
  readonly line: Line;
  readonly label: string;
  readonly index: number;
  count: number;
}

const SHOWN_NOTES = 4;

function gapLabel(value: number): string {
  if (Number.isNaN(value)) return "× NaN";
  if (Number.isFinite(value)) return "A log scale cannot show 0 or less";
  return value > 0 ? "△ ∞" : "▽ -∞";
}

function gapsIn(line: Line, isLog: boolean): Finding[] {
  const { values } = line.curve;
  const length = lengthOf(line);
  const found = new Map<string, Finding>();
  for (let index = 0; index < length; index++) {
    if (hasHeight(values[index], isLog)) continue;
    const label = gapLabel(values[index]);
    const finding = found.get(label) ?? { line, label, index, count: 0 };
    finding.count++;
    found.set(label, finding);
  }
  return [...found.values()];
}

function restartsIn(line: Line): Finding[] {
  const { restarts } = line.curve;
  return restarts.length > 0
    ? [{ line, label: "○ The step goes back", index: restarts[0], count: restarts.length }]
    : [];
}

/** Each note has a link to its first point. */
export function notesOn(lines: readonly Line[], isLog: boolean, goTo: (run: Run, index: number) => void): Child[] {
  const listOf = (findings: Finding[], className: string, noun: string): HTMLElement => {
    const noteOf = ({ line, label, index, count }: Finding): HTMLElement =>
      el(
        "p",
        { className },
        `${label} in ${line.run.label}: ${counted(count, noun)}, ${count > 1 ? "the first " : ""}at `,
        link(stepText(line, index), () => goTo(line.run, index)),
      );
    return cutList(findings, noteOf, { shown: SHOWN_NOTES });
  };
  const gaps = lines.flatMap((line) => gapsIn(line, isLog));
  const dropped = lines.reduce((sum, { curve }) => sum + (curve.dropped ?? 0), 0);
  return [
    listOf(gaps, "bad", "point"),
    listOf(lines.flatMap(restartsIn), "muted", "restart"),
    dropped > 0 && el("p", {}, muted(`Not shown: ${counted(dropped, "point")} that later ones replaced.`)),
  ];
}
