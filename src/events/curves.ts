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
  /** How many points a restart replaced. Present only if there were some. */
  dropped?: number;
  /** Every step. Present only if one of them is beyond 2^53, and so is rounded in `steps`. */
  exactSteps?: bigint[];
}

/** Options for `loadScalars`. */
export interface LoadScalarsOptions extends EventOptions {
  /** Keeps every stored point, also those that a restart replaced. Default: false. */
  raw?: boolean | undefined;
}

export class CurveBuilder {
  readonly curve: ScalarCurve;
  /** By position, the few steps that a number cannot hold. */
  readonly largeSteps = new Map<number, bigint>();

  constructor(run: string, tag: string) {
    this.curve = { run, tag, steps: [], wallTimes: [], values: [] };
  }

  stepAt(position: number): number | bigint {
    return (this.largeSteps.size > 0 && this.largeSteps.get(position)) || this.curve.steps[position];
  }

  add({ step, wallTime, value }: ScalarPoint, raw: boolean): void {
    const { steps, wallTimes, values } = this.curve;
    const rounded = Number(step);
    const exact = Number.isSafeInteger(rounded) ? rounded : step;
    // As TensorBoard's data server does: training that restarts from a checkpoint replaces what it repeats.
    while (!raw && steps.length > 0 && this.stepAt(steps.length - 1) >= exact) {
      this.curve.dropped = (this.curve.dropped ?? 0) + 1;
      steps.pop();
      wallTimes.pop();
      values.pop();
      this.largeSteps.delete(steps.length);
    }
    if (typeof exact === "bigint") this.largeSteps.set(steps.length, exact);
    steps.push(rounded);
    wallTimes.push(wallTime);
    values.push(value);
  }
}

const MOST_TAGS_LISTED = 5;

/** One warning for a run, since a restart touches all its curves. */
function warnOfDropped(builders: CurveBuilder[], options: LoadScalarsOptions | undefined): void {
  const cut = builders.map(({ curve }) => curve).filter(({ dropped }) => dropped);
  if (cut.length === 0) return;
  const total = cut.reduce((sum, { dropped = 0 }) => sum + dropped, 0);
  const tags = cut
    .slice(0, MOST_TAGS_LISTED)
    .map(({ tag, steps, dropped = 0 }) => `${dropped} of ${dropped + steps.length} in ${JSON.stringify(tag)}`);
  if (cut.length > tags.length) tags.push(`and some in ${cut.length - tags.length} more`);
  const count = total === 1 ? "1 point was" : `${total} points were`;
  const message = `in run ${JSON.stringify(cut[0].run)}, ${count} dropped because steps repeat or go back, as after a restart (${tags.join(", ")}); the raw option (--raw) keeps every point`;
  warn(options, { code: "dropped-points", message });
}

/** By run, then tag. */
export async function buildCurves(
  logs: readonly LogFile[],
  options: LoadScalarsOptions | undefined,
  wantsTag: (tag: string) => boolean = () => true,
): Promise<CurveBuilder[]> {
  const runs = new Map<string, Map<string, CurveBuilder | null>>();
  for (const [run, points] of readRuns(scalarView, logs, options)) {
    const tags = runs.get(run) ?? new Map<string, CurveBuilder | null>();
    runs.set(run, tags);
    for await (const point of points) {
      if (!tags.has(point.tag)) tags.set(point.tag, wantsTag(point.tag) ? new CurveBuilder(run, point.tag) : null);
      tags.get(point.tag)?.add(point, options?.raw === true);
    }
  }
  return [...runs.values()].flatMap((tags) => {
    const builders = [...tags.values()].filter((builder) => builder !== null);
    builders.sort((a, b) => compareText(a.curve.tag, b.curve.tag));
    warnOfDropped(builders, options);
    return builders;
  });
}

/**
 * Loads a curve for each run and tag, with no sampling. A point replaces earlier points of its curve whose step is
 * the same or later, and a warning counts them. A torn or corrupt file gives what it has before the fault, and a
 * warning that names it.
 */
export async function loadScalars(files: LogFiles, options?: LoadScalarsOptions): Promise<ScalarCurve[]> {
  const builders = await buildCurves(logFiles(files, options), options);
  for (const { curve, largeSteps } of builders) {
    const [step] = largeSteps.values();
    if (step === undefined) continue;
    curve.exactSteps = curve.steps.map((rounded, position) => largeSteps.get(position) ?? BigInt(rounded));
    const message = `a number cannot hold step ${step} of ${JSON.stringify(curve.tag)} in run ${JSON.stringify(curve.run)}; the curve's exactSteps has it`;
    warn(options, { code: "inexact-step", message });
  }
  return builders.map(({ curve }) => curve);
}
