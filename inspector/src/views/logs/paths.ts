// SVG paths for a curve's points. Their length depends on the chart's size, not on the number of points.
import type { Plot } from "./plot.js";

/** The points from `start` to before `end`, and where each lies along the axis. */
export interface Stretch {
  readonly places: ArrayLike<number>;
  readonly values: ArrayLike<number>;
  readonly start: number;
  readonly end: number;
}

/** Dots and marks closer than this many pixels are drawn once. */
const CELL = 3;

function point(x: number, y: number): string {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}

export function hasHeight(value: number, isLog: boolean): boolean {
  return Number.isFinite(value) && !(isLog && value <= 0);
}

/** Goes through the highest and lowest point of each column of pixels, and breaks at a value that has no height. */
export function linePath(plot: Plot, { places, values, start, end }: Stretch, isLog: boolean): string {
  let path = "";
  let isJoined = false;
  for (let i = start; i < end; ) {
    const x = plot.x(places[i]);
    const limit = plot.valueAtX(Math.floor(x) + 1);
    let first = Number.NaN;
    let last = Number.NaN;
    let max = Number.NEGATIVE_INFINITY;
    let min = Number.POSITIVE_INFINITY;
    do {
      last = values[i];
      if (!hasHeight(last, isLog)) continue;
      if (Number.isNaN(first)) first = last;
      if (last > max) max = last;
      if (last < min) min = last;
    } while (++i < end && places[i] < limit);
    if (!Number.isNaN(first)) {
      const [from, to] = max - first < first - min ? [max, min] : [min, max];
      path += `${isJoined ? "L" : "M"}${point(x, plot.y(from))}V${plot.y(to).toFixed(1)}`;
    }
    isJoined = hasHeight(last, isLog);
  }
  return path;
}

/** Lines of no length, which round ends make into dots. */
export function dotPath(plot: Plot, { places, values, start, end }: Stretch): string {
  const rows = Math.ceil(plot.bottom / CELL) + 1;
  const dots = new Map<number, string>();
  for (let i = start; i < end; i++) {
    const x = plot.x(places[i]);
    const y = plot.y(values[i]);
    const cell = Math.round(x / CELL) * rows + Math.round(y / CELL);
    if (Number.isFinite(y) && !dots.has(cell)) dots.set(cell, `M${point(x, y)}h0`);
  }
  return [...dots.values()].join("");
}

/** A ring around a point, or at the chart's edge if its value has no height. */
export function ringPath(plot: Plot, place: number, value: number): string {
  const y = Number.isFinite(plot.y(value)) ? plot.y(value) : plot.top;
  return `M${Math.round(plot.x(place)) - 3} ${Math.round(y)}a3 3 0 0 0 6 0a3 3 0 0 0 -6 0`;
}

/** At the edge of the chart, a cross for each NaN, and an arrow for each infinity. */
export function markPath(plot: Plot, { places, values, start, end }: Stretch): string {
  const marks = new Set<string>();
  for (let i = start; i < end; i++) {
    if (Number.isFinite(values[i])) continue;
    const x = Math.round(plot.x(places[i]) / CELL) * CELL;
    if (Number.isNaN(values[i])) marks.add(`M${x - 4} ${plot.top - 12}l8 8m0 -8l-8 8`);
    else marks.add(values[i] > 0 ? `M${x - 4} ${plot.top - 4}l4 -8l4 8z` : `M${x - 4} ${plot.bottom + 1}l4 8l4 -8z`);
  }
  return [...marks].join("");
}
