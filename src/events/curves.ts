import { warn } from "../io/warning.js";
import { compareText } from "../text/compare.js";
import { type EventOptions, scalarView } from "./read.js";
import { type LogFile, type LogFiles, logFiles, readRuns } from "./runs.js";
import type { ScalarPoint } from "./summaries.js";

/** One tag's points in one run, as three arrays of the same length. */
export interface ScalarCurve {
  /** The run's folder, or `.` at the top. */
  run: string;
  tag: string;
  steps: number[];
  /** Seconds since 1970. */
  wallTimes: number[];
  values: number[];
  /** The positions at which the step goes back, as it does when training restarts. A step that repeats is not one. */
  restarts: number[];
  /** With `raw: false`, how many points were replaced. Present only if there were some. */
  dropped?: number;
  /** Every step. Present only if one of them is beyond 2^53, and so is rounded in `steps`. */
  exactSteps?: bigint[];
}

/** Options for `loadScalars`. */
export interface LoadScalarsOptions extends EventOptions {
  /** False gives TensorBoard's view, in which a point replaces earlier ones whose step is the same or later. Default: true. */
  raw?: boolean | undefined;
}

export function emptyCurve(run: string, tag: string): ScalarCurve {
  return { run, tag, steps: [], wallTimes: [], values: [], restarts: [] };
}

/** A step, never rounded. */
export function stepAt({ steps, exactSteps }: ScalarCurve, position: number): number | bigint {
  return (exactSteps ?? steps)[position];
}

function noteRestart(curve: ScalarCurve, position: number): void {
  if (stepAt(curve, position) < stepAt(curve, position - 1)) curve.restarts.push(position);
}

export function addPoint(curve: ScalarCurve, { step, wallTime, value }: Omit<ScalarPoint, "tag">): void {
  const rounded = Number(step);
  const position = curve.steps.length;
  if (!Number.isSafeInteger(rounded)) curve.exactSteps ??= curve.steps.map(BigInt);
  curve.exactSteps?.push(step);
  curve.steps.push(rounded);
  curve.wallTimes.push(wallTime);
  curve.values.push(value);
  if (position > 0) noteRestart(curve, position);
}

/** One curve of the curves that a run's files have for a tag. A single one is given as it is. */
export function joinCurves(parts: readonly ScalarCurve[]): ScalarCurve {
  if (parts.length === 1) return parts[0];
  const joined = <Item>(itemsOf: (part: ScalarCurve) => Item[]): Item[] => ([] as Item[]).concat(...parts.map(itemsOf));
  const curve: ScalarCurve = {
    ...emptyCurve(parts[0].run, parts[0].tag),
    steps: joined(({ steps }) => steps),
    wallTimes: joined(({ wallTimes }) => wallTimes),
    values: joined(({ values }) => values),
  };
  if (parts.some(({ exactSteps }) => exactSteps))
    curve.exactSteps = joined(({ exactSteps, steps }) => exactSteps ?? steps.map(BigInt));
  for (let position = 1; position < curve.steps.length; position++) noteRestart(curve, position);
  return curve;
}

/** The curve as TensorBoard's data server shows it: a point replaces earlier ones whose step is the same or later. */
export function withoutReplaced(curve: ScalarCurve): ScalarCurve {
  const kept: number[] = [];
  for (let position = 0; position < curve.steps.length; position++) {
    while (kept.length > 0 && stepAt(curve, kept[kept.length - 1]) >= stepAt(curve, position)) kept.pop();
    kept.push(position);
  }
  if (kept.length === curve.steps.length) return curve;
  const cut = { ...emptyCurve(curve.run, curve.tag), dropped: curve.steps.length - kept.length };
  for (const at of kept)
    addPoint(cut, { step: BigInt(stepAt(curve, at)), wallTime: curve.wallTimes[at], value: curve.values[at] });
  return cut;
}

const MOST_TAGS_LISTED = 5;

/** One warning for a run, since a restart touches all its curves. */
function warnOfDropped(curves: ScalarCurve[], options: LoadScalarsOptions | undefined): void {
  const cut = curves.filter(({ dropped }) => dropped);
  if (cut.length === 0) return;
  const total = cut.reduce((sum, { dropped = 0 }) => sum + dropped, 0);
  const tags = cut
    .slice(0, MOST_TAGS_LISTED)
    .map(({ tag, steps, dropped = 0 }) => `${dropped} of ${dropped + steps.length} in ${JSON.stringify(tag)}`);
  if (cut.length > tags.length) tags.push(`and some in ${cut.length - tags.length} more`);
  const count = total === 1 ? "1 point was" : `${total} points were`;
  const message = `in run ${JSON.stringify(cut[0].run)}, ${count} dropped because steps repeat or go back, as after a restart (${tags.join(", ")})`;
  warn(options, { code: "dropped-points", message });
}

/** By run, then tag. */
export async function buildCurves(
  logs: readonly LogFile[],
  options: LoadScalarsOptions | undefined,
  wantsTag: (tag: string) => boolean = () => true,
): Promise<ScalarCurve[]> {
  /** An unwanted tag has null. */
  const runs = new Map<string, Map<string, ScalarCurve | null>>();
  for (const [run, points] of readRuns(scalarView, logs, options)) {
    const tags = runs.get(run) ?? new Map<string, ScalarCurve | null>();
    runs.set(run, tags);
    for await (const point of points) {
      if (!tags.has(point.tag)) tags.set(point.tag, wantsTag(point.tag) ? emptyCurve(run, point.tag) : null);
      const curve = tags.get(point.tag);
      if (curve) addPoint(curve, point);
    }
  }
  return [...runs.values()].flatMap((tags) => {
    const curves = [...tags.values()].filter((curve) => curve !== null).sort((a, b) => compareText(a.tag, b.tag));
    if (options?.raw ?? true) return curves;
    const cut = curves.map(withoutReplaced);
    warnOfDropped(cut, options);
    return cut;
  });
}

/**
 * Loads a curve for each run and tag, with every point in the order logged. A damaged file is an error; with
 * `onWarning`, it gives what it has before the fault.
 */
export async function loadScalars(files: LogFiles, options?: LoadScalarsOptions): Promise<ScalarCurve[]> {
  const curves = await buildCurves(logFiles(files, options), options);
  for (const { run, tag, exactSteps } of curves) {
    const step = exactSteps?.find((exact) => !Number.isSafeInteger(Number(exact)));
    if (step === undefined) continue;
    const message = `a number cannot hold step ${step} of ${JSON.stringify(tag)} in run ${JSON.stringify(run)}; the curve's exactSteps has it`;
    warn(options, { code: "inexact-step", message });
  }
  return curves;
}
