// One run's curve, laid along a chart's axis.
import { type ScalarCurve, stepAt } from "../../../../src/events/curves.js";
import type { Run } from "./runs.js";

export const AXES = ["Step", "Time", "Order"] as const;
export type AxisKind = (typeof AXES)[number];

/** The points from `start` to before `end`, whose places never go back. */
export interface Pass {
  readonly start: number;
  readonly end: number;
}

export interface Line {
  readonly run: Run;
  readonly curve: ScalarCurve;
  /** Where each point lies along the axis: at its step, its milliseconds from the first point, or its number. */
  readonly places: ArrayLike<number>;
  /** Present if a number cannot hold one of the places. */
  readonly exactPlaces?: readonly bigint[];
  /** A restart begins another. A live curve may have grown past the last one. */
  readonly passes: readonly Pass[];
}

function placesOf({ steps, wallTimes }: ScalarCurve, axis: AxisKind): ArrayLike<number> {
  if (axis === "Step") return steps;
  if (axis === "Order") return new Float64Array(steps.length).map((_, i) => i + 1);
  return new Float64Array(wallTimes)
    .map((time) => Math.round((time - wallTimes[0]) * 1000))
    .map((place) => (Number.isSafeInteger(place) ? place : 0));
}

export function lineOf(run: Run, curve: ScalarCurve, axis: AxisKind): Line {
  const places = placesOf(curve, axis);
  const cuts = new Set([0, ...curve.restarts]);
  // A clock can go back too, as where two writers overlap.
  if (axis === "Time") for (let i = 1; i < places.length; i++) if (places[i] < places[i - 1]) cuts.add(i);
  const starts = [...cuts].sort((a, b) => a - b);
  const passes = starts.map((start, i) => ({ start, end: starts[i + 1] ?? places.length }));
  return { run, curve, places, passes, exactPlaces: axis === "Step" ? curve.exactSteps : undefined };
}

export function lengthOf({ passes }: Line): number {
  return passes[passes.length - 1].end;
}

export function placeAt({ places, exactPlaces }: Line, index: number): bigint {
  return exactPlaces?.[index] ?? BigInt(places[index]);
}

export function stepText({ curve }: Line, index: number): string {
  return `step ${stepAt(curve, index)}`;
}

export type PlaceRange = readonly [first: bigint, last: bigint];

function inEachPass(lines: readonly Line[], indexesIn: (line: Line, pass: Pass) => number[]): bigint[] {
  return lines.flatMap((line) =>
    line.passes.flatMap((pass) =>
      indexesIn(line, pass)
        .filter((index) => index >= pass.start && index < pass.end)
        .map((index) => placeAt(line, index)),
    ),
  );
}

const least = (a: bigint, b: bigint): bigint => (b < a ? b : a);
const greatest = (a: bigint, b: bigint): bigint => (b > a ? b : a);

export function placeRange(lines: readonly Line[]): PlaceRange {
  const ends = inEachPass(lines, (_, { start, end }) => [start, end - 1]);
  return [ends.reduce(least), ends.reduce(greatest)];
}

/** The first index of a pass that fails a test which, once failed, fails for all later ones. */
export function indexAfter({ start, end }: Pass, isBefore: (index: number) => boolean): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the pass's first point at this place or later. */
function indexFrom(line: Line, pass: Pass, place: bigint): number {
  return indexAfter(pass, (index) => placeAt(line, index) < place);
}

/** The points of all passes at a place, in the order logged. */
export function indexesAt(line: Line, place: bigint): number[] {
  return line.passes.flatMap((pass) => {
    const start = indexFrom(line, pass, place);
    return Array.from({ length: indexFrom(line, pass, place + 1n) - start }, (_, i) => start + i);
  });
}

/** The place that has a point and is nearest to `wanted`. There must be a point. */
export function nearestPlace(lines: readonly Line[], wanted: bigint): bigint {
  const distance = (place: bigint): bigint => (place < wanted ? wanted - place : place - wanted);
  const neighbours = inEachPass(lines, (line, pass) => {
    const index = indexFrom(line, pass, wanted);
    return [index - 1, index];
  });
  return neighbours.reduce((best, place) => (distance(place) < distance(best) ? place : best));
}

/** The next place that has a point, forwards or backwards, or the same place if there is none. */
export function nextPlace(lines: readonly Line[], place: bigint, isForward: boolean): bigint {
  const places = inEachPass(lines, (line, pass) => [
    isForward ? indexFrom(line, pass, place + 1n) : indexFrom(line, pass, place) - 1,
  ]);
  return places.length === 0 ? place : places.reduce(isForward ? least : greatest);
}

/**
 * A running mean in which each point counts `weight` times as much as the next, as in TensorBoard. Each pass starts
 * afresh. A value that is not finite stays as it is, and has no part in the mean.
 */
export function smoothed({ curve: { values }, passes }: Line, weight: number): Float64Array {
  const means = new Float64Array(values);
  for (const { start, end } of passes) {
    let mean = 0;
    let total = 0;
    for (let i = start; i < end; i++) {
      if (!Number.isFinite(values[i])) continue;
      total = total * weight + 1;
      mean += values[i] / total - mean / total;
      means[i] = mean;
    }
  }
  return means;
}
