// The points of one run in one chart, and what is worked out from them.
import type { ScalarCurve } from "../../../../src/events/index.js";
import type { Run } from "./runs.js";

/** In the order of their steps. */
export type Points = Pick<ScalarCurve, "steps" | "exactSteps" | "values">;

export interface Line extends Points {
  readonly run: Run;
  /** These are the points that a restart replaced, so several may have one step. */
  readonly isReplaced: boolean;
}

export function stepAt({ steps, exactSteps }: Points, index: number): bigint {
  return exactSteps?.[index] ?? BigInt(steps[index]);
}

export type StepRange = readonly [first: bigint, last: bigint];

export function stepRange(lines: readonly Points[]): StepRange {
  const ends = lines.flatMap((line) => [stepAt(line, 0), stepAt(line, line.steps.length - 1)]);
  ends.sort((a, b) => Number(a - b));
  return [ends[0], ends[ends.length - 1]];
}

/** How many of the first indexes pass a test that, once failed, fails for all later ones. */
export function countBefore(length: number, isBefore: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the first point at this step or later. */
export function indexFrom(points: Points, step: bigint): number {
  return countBefore(points.steps.length, (index) => stepAt(points, index) < step);
}

/** The step that has a point and is nearest to `wanted`. There must be a point. */
export function nearestStep(lines: readonly Points[], wanted: bigint): bigint {
  const distance = (step: bigint): bigint => (step < wanted ? wanted - step : step - wanted);
  return lines
    .flatMap((line) => {
      const index = indexFrom(line, wanted);
      return [Math.max(index - 1, 0), Math.min(index, line.steps.length - 1)].map((near) => stepAt(line, near));
    })
    .reduce((best, step) => (distance(step) < distance(best) ? step : best));
}

/** The next step that has a point, forwards or backwards, or the same step if there is none. */
export function nextStep(lines: readonly Points[], step: bigint, isForward: boolean): bigint {
  const steps = lines.flatMap((line) => {
    const index = isForward ? indexFrom(line, step + 1n) : indexFrom(line, step) - 1;
    return index in line.steps ? [stepAt(line, index)] : [];
  });
  return steps.length === 0 ? step : steps.reduce((best, next) => (next < best === isForward ? next : best));
}

/** The points that were stored but not kept. Of those with one step, the kept one is always the last. */
export function replacedPoints(stored: Points, kept: Points): Points {
  const indexes: number[] = [];
  let keptIndex = kept.steps.length - 1;
  for (let index = stored.steps.length - 1; index >= 0; index--) {
    if (keptIndex >= 0 && stepAt(stored, index) === stepAt(kept, keptIndex)) keptIndex--;
    else indexes.push(index);
  }
  const { steps, exactSteps, values } = stored;
  indexes.sort((a, b) => (exactSteps ? Number(exactSteps[a] - exactSteps[b]) : steps[a] - steps[b]) || a - b);
  const pick = <Item>(items: Item[]): Item[] => indexes.map((index) => items[index]);
  return { steps: pick(steps), exactSteps: exactSteps && pick(exactSteps), values: pick(values) };
}

/**
 * A running mean in which each point counts `weight` times as much as the next, as in TensorBoard.
 * A value that is not finite stays as it is, and has no part in the mean.
 */
export function smoothed(values: readonly number[], weight: number): Float64Array {
  const means = new Float64Array(values);
  let [mean, total] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) continue;
    total = total * weight + 1;
    mean += values[i] / total - mean / total;
    means[i] = mean;
  }
  return means;
}
