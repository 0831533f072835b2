// The frame of a chart: its grid and labels, and the way from values to pixels.
import type { Job } from "../../ui/job.js";
import { svg } from "../../ui/svg.js";
import { type Axis, labelsOf, longest } from "./axis.js";

export interface Plot {
  readonly root: SVGElement;
  /** Holds what is drawn, and cuts it off at the edges. */
  readonly canvas: SVGElement;
  readonly top: number;
  readonly bottom: number;
  x(value: number): number;
  y(value: number): number;
  valueAtX(pixel: number): number;
}

/** In pixels. */
const DIGIT_WIDTH = 7;
const GAP = 8;
const TOP = 14;
const BOTTOM = 26;
const TICK_SPACING = { x: 70, y: 36 };

/** As many ticks as have room for their labels. */
function fittingTicks(axis: Axis, width: number): number[] {
  for (let count = Math.max(Math.round(width / TICK_SPACING.x), 1); ; count--) {
    const ticks = axis.ticks(count);
    const room = (axis.fraction(ticks[1]) - axis.fraction(ticks[0])) * width;
    if (count === 1 || ticks.length < 2 || room >= longest(labelsOf(ticks)) * DIGIT_WIDTH + 2 * GAP) return ticks;
  }
}

export function makePlot({ clientWidth: width, clientHeight: height }: HTMLElement, across: Axis, up: Axis): Plot {
  const top = TOP;
  const bottom = height - BOTTOM;
  const yTicks = up.ticks(Math.max(Math.round((bottom - top) / TICK_SPACING.y), 3));
  const yLabels = labelsOf(yTicks);
  const left = longest(yLabels) * DIGIT_WIDTH + GAP;
  const right = width - GAP;
  const x = (value: number): number => left + across.fraction(value) * (right - left);
  const y = (value: number): number => bottom - up.fraction(value) * (bottom - top);
  const xTicks = fittingTicks(across, right - left);
  const xLabel = (label: string, i: number): SVGElement => {
    const half = (label.length * DIGIT_WIDTH) / 2;
    return svg("text", { x: Math.min(Math.max(x(xTicks[i]), half), width - half), y: height - 4 }, label);
  };
  const grid = [
    ...xTicks.map((tick) => `M${x(tick)} ${top}V${bottom}`),
    ...yTicks.map((tick) => `M${left} ${y(tick)}H${right}`),
  ];
  const edge = left - GAP / 2;
  const canvas = svg("svg", { x: edge, width: width - edge, height, viewBox: `${edge} 0 ${width - edge} ${height}` });
  const root = svg(
    "svg",
    { width, height },
    svg("path", { class: "grid", d: grid.join("") }),
    svg("g", { class: "x-labels" }, ...labelsOf(xTicks).map(xLabel)),
    svg(
      "g",
      { class: "y-labels" },
      ...yLabels.map((label, i) => svg("text", { x: left - GAP, y: y(yTicks[i]) }, label)),
    ),
    canvas,
  );
  const [min, max] = across.range;
  const size = across.unit?.size ?? 1;
  return {
    root,
    canvas,
    top,
    bottom,
    x: (value) => x(value / size),
    y,
    valueAtX: (pixel) => size * (min + ((pixel - left) / (right - left)) * (max - min)),
  };
}

/** Calls `draw` when the element comes into sight, and when its size changes. */
export function onResize(job: Job, element: HTMLElement, draw: () => void): void {
  const observer = new ResizeObserver(() => element.clientWidth > 0 && draw());
  observer.observe(element);
  job.signal.addEventListener("abort", () => observer.disconnect());
}
