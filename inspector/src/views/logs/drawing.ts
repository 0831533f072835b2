// Draws a chart's lines.

import { svg } from "../../ui/svg.js";
import { linearAxis, logAxis, type Range, wholeAxis } from "./axis.js";
import { countBefore, indexFrom, type Line, nearestStep, type StepRange, smoothed, stepAt } from "./lines.js";
import { dotPath, linePath, markPath, type Stretch } from "./paths.js";
import { makePlot, type Plot } from "./plot.js";

export interface Look {
  readonly isLog: boolean;
  /** From 0, for none, to below 1. */
  readonly smoothing: number;
}

export interface DrawnLine {
  readonly line: Line;
  readonly element: SVGElement;
  /** Present if the line is smoothed. */
  readonly means: Float64Array | undefined;
}

export interface Drawing {
  readonly plot: Plot;
  readonly lines: DrawnLine[];
  /** The step that the axis counts from. It is 0 unless some step is too large for a number. */
  readonly origin: bigint;
}

/** A line with no more points than this shows each as a dot. */
const FEW_POINTS = 12;

/** The points in the range, and one more on each side, so that the line runs to the edges. */
function stretchOf(line: Line, origin: bigint, [min, max]: Range): Stretch {
  const { steps, values } = line;
  const places = origin === 0n ? steps : steps.map((_, i) => Number(stepAt(line, i) - origin));
  const start = Math.max(countBefore(steps.length, (i) => places[i] <= min) - 1, 0);
  const end = Math.min(countBefore(steps.length, (i) => places[i] <= max) + 1, steps.length);
  return { places, values, start: line.isReplaced ? countBefore(start, (i) => places[i] < min) : start, end };
}

function valueRange(stretches: Stretch[], isLog: boolean): Range {
  let [min, max] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const { values, start, end } of stretches) {
    for (let i = start; i < end; i++) {
      if (!Number.isFinite(values[i]) || (isLog && values[i] <= 0)) continue;
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
  }
  return min <= max ? [min, max] : [1, 1];
}

function drawLine(plot: Plot, line: Line, stretch: Stretch, means: Float64Array | undefined): SVGElement {
  const paths = line.isReplaced
    ? { replaced: dotPath(plot, stretch) }
    : {
        line: linePath(plot, { ...stretch, values: means ?? stretch.values }),
        dots: stretch.end - stretch.start <= FEW_POINTS ? dotPath(plot, stretch) : "",
      };
  const drawn = Object.entries({ ...paths, marks: markPath(plot, stretch) }).filter(([, d]) => d);
  return svg("g", { style: line.run.style }, ...drawn.map(([name, d]) => svg("path", { class: name, d })));
}

/** Draws the steps in a range, at the size of `area`. */
export function draw(area: HTMLElement, lines: readonly Line[], [first, last]: StepRange, look: Look): Drawing {
  const origin = lines.some(({ exactSteps }) => exactSteps) ? first : 0n;
  const range: Range = [Number(first - origin), Number(last - origin)];
  const stretches = lines.map((line) => stretchOf(line, origin, range));
  const means = lines.map(({ values, isReplaced }) =>
    look.smoothing > 0 && !isReplaced ? smoothed(values, look.smoothing) : undefined,
  );
  const meanStretches = stretches.flatMap((stretch, i) => (means[i] ? [{ ...stretch, values: means[i] }] : []));
  const values = valueRange([...stretches, ...meanStretches], look.isLog);
  const plot = makePlot(area, wholeAxis(range), (look.isLog ? logAxis : linearAxis)(values));
  const drawn = lines.map((line, i) => ({
    line,
    means: means[i],
    element: drawLine(plot, line, stretches[i], means[i]),
  }));
  const unsmoothed = lines.flatMap(({ run }, i) =>
    means[i] ? svg("path", { style: run.style, d: linePath(plot, stretches[i]) }) : [],
  );
  plot.canvas.append(svg("g", { class: "unsmoothed" }, ...unsmoothed));
  for (const { element } of drawn) plot.canvas.append(element);
  return { plot, lines: drawn, origin };
}

/** The line that passes nearest to a height at a step, if one is within reach. */
export function lineNear({ plot, lines }: Drawing, step: bigint, y: number, reach: number): DrawnLine | undefined {
  const distances = lines.map(({ line, means }) => {
    const index = indexFrom(line, nearestStep([line], step));
    return Math.abs(plot.y((means ?? line.values)[index]) - y);
  });
  return lines[distances.indexOf(Math.min(...distances.filter((distance) => distance <= reach)))];
}

/** A picture to lay over the chart, which veils every line but one. */
export function spotlight({ plot }: Drawing, { element }: DrawnLine): SVGElement {
  const [root, canvas] = [plot.root, plot.canvas].map((part) => part.cloneNode() as SVGElement);
  const veil = svg("rect", { class: "veil", x: canvas.getAttribute("x") ?? 0, width: "100%", height: plot.bottom + 4 });
  canvas.append(veil, element.cloneNode(true));
  root.append(canvas);
  return root;
}
