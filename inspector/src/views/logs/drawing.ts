// Draws a chart's lines.

import { svg } from "../../ui/svg.js";
import { linearAxis, logAxis, type Range, timeAxis, wholeAxis } from "./axis.js";
import {
  type AxisKind,
  indexAfter,
  indexesAt,
  type Line,
  nearestPlace,
  type PlaceRange,
  placeAt,
  smoothed,
} from "./lines.js";
import { dotPath, hasHeight, linePath, markPath, ringPath, type Stretch } from "./paths.js";
import { makePlot, type Plot } from "./plot.js";

export interface Look {
  readonly axis: AxisKind;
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
  /** What the axis counts, unless that is plain steps. */
  readonly axisNote: string | undefined;
}

/** A pass with no more points than this shows each as a dot. */
const FEW_POINTS = 12;

/** Each pass's points in the range, and one more on each side, so that its line runs to the edges. */
function stretchesOf(line: Line, origin: bigint, [min, max]: Range): Stretch[] {
  const places = origin === 0n ? line.places : Array.from(line.places, (_, i) => Number(placeAt(line, i) - origin));
  return line.passes
    .filter(({ start, end }) => places[start] <= max && places[end - 1] >= min)
    .map((pass) => ({
      places,
      values: line.curve.values,
      start: Math.max(indexAfter(pass, (i) => places[i] < min) - 1, pass.start),
      end: Math.min(indexAfter(pass, (i) => places[i] <= max) + 1, pass.end),
    }));
}

function valueRange(stretches: Stretch[], isLog: boolean): Range {
  let min = Number.POSITIVE_INFINITY;
  let max = Number.NEGATIVE_INFINITY;
  for (const { values, start, end } of stretches) {
    for (let i = start; i < end; i++) {
      if (!hasHeight(values[i], isLog)) continue;
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
  }
  return min <= max ? [min, max] : [1, 1];
}

/** Paths that are the same are drawn once. */
function joined(stretches: Stretch[], pathOf: (stretch: Stretch) => string): string {
  return [...new Set(stretches.map(pathOf))].join("");
}

function drawLine(plot: Plot, line: Line, stored: Stretch[], shown: Stretch[], isLog: boolean): SVGElement {
  const restarts = new Set(line.curve.restarts);
  const paths = {
    line: joined(shown, (stretch) => linePath(plot, stretch, isLog)),
    dots: joined(stored, (stretch) => (stretch.end - stretch.start <= FEW_POINTS ? dotPath(plot, stretch) : "")),
    marks: joined(stored, (stretch) => markPath(plot, stretch)),
    restarts: joined(stored, ({ places, values, start }) =>
      restarts.has(start) ? ringPath(plot, places[start], values[start]) : "",
    ),
  };
  const drawn = Object.entries(paths).filter(([, d]) => d);
  return svg("g", { style: line.run.style }, ...drawn.map(([name, d]) => svg("path", { class: name, d })));
}

function axisNoteOf(axis: AxisKind, origin: bigint, unit: string | undefined): string | undefined {
  if (axis === "Time") return `The axis counts ${unit} from each run's first point.`;
  if (axis === "Order") return "The axis counts each run's points, in the order logged.";
  return origin === 0n ? undefined : `The axis counts from step ${origin}.`;
}

/** Draws the places in a range, at the size of `area`. */
export function draw(area: HTMLElement, lines: readonly Line[], [first, last]: PlaceRange, look: Look): Drawing {
  const { axis, isLog, smoothing } = look;
  const origin = lines.some(({ exactPlaces }) => exactPlaces) ? first : 0n;
  const range: Range = [Number(first - origin), Number(last - origin)];
  const parts = lines.map((line) => {
    const stored = stretchesOf(line, origin, range);
    const means = smoothing > 0 ? smoothed(line, smoothing) : undefined;
    return { line, means, stored, shown: means ? stored.map((stretch) => ({ ...stretch, values: means })) : stored };
  });
  const values = valueRange(
    parts.flatMap(({ means, stored, shown }) => (means ? [...stored, ...shown] : stored)),
    isLog,
  );
  const across = (axis === "Time" ? timeAxis : wholeAxis)(range);
  const plot = makePlot(area, across, (isLog ? logAxis : linearAxis)(values));
  const unsmoothed = parts.flatMap(({ line, means, stored }) =>
    means ? svg("path", { style: line.run.style, d: joined(stored, (each) => linePath(plot, each, isLog)) }) : [],
  );
  plot.canvas.append(svg("g", { class: "unsmoothed" }, ...unsmoothed));
  const drawn = parts.map(({ line, means, stored, shown }) => ({
    line,
    means,
    element: drawLine(plot, line, stored, shown, isLog),
  }));
  for (const { element } of drawn) plot.canvas.append(element);
  return { plot, lines: drawn, origin, axisNote: axisNoteOf(axis, origin, across.unit?.name) };
}

/** The line that passes nearest to a height at a place, if one is within reach. */
export function lineNear({ plot, lines }: Drawing, place: bigint, y: number, reach: number): DrawnLine | undefined {
  const distances = lines.map(({ line, means }) =>
    indexesAt(line, nearestPlace([line], place))
      .map((index) => Math.abs(plot.y((means ?? line.curve.values)[index]) - y))
      .filter(Number.isFinite)
      .reduce((best, distance) => Math.min(best, distance), Number.POSITIVE_INFINITY),
  );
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
