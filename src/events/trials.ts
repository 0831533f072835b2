// Which scores belong to which hyperparameters. A folder that is used twice holds two trials.
import { runOf } from "../names/logs.js";
import type { ScalarCurve } from "./curves.js";

/** A set of hyperparameters, as it was logged. */
export interface TrialStart {
  readonly hparams: Record<string, unknown>;
  readonly wallTime: number;
}

/** What one event file holds. */
export interface TrialLog {
  readonly run: string;
  readonly starts: readonly TrialStart[];
  readonly curves: ReadonlyMap<string, ScalarCurve>;
}

export interface Trial extends TrialStart {
  readonly run: string;
  /** Each metric's values in the order logged, by its path from the trial's folder, such as `validation/loss`. */
  readonly scores: Map<string, Pick<ScalarCurve, "values">>;
}

/** Some frameworks log one set of hyperparameters several times in a row. */
function trialsIn({ run, starts }: TrialLog): Trial[] {
  const texts = starts.map(({ hparams }) => JSON.stringify(Object.entries(hparams).sort()));
  return starts.filter((_, i) => texts[i] !== texts[i - 1]).map((start) => ({ ...start, run, scores: new Map() }));
}

/** The trial that a time falls in. Hyperparameters start a trial, unless they are logged after its scores. */
function trialAt(trials: readonly Trial[], wallTime: number, areLoggedLast: boolean): Trial {
  if (areLoggedLast) return trials.find((trial) => trial.wallTime >= wallTime) ?? trials[trials.length - 1];
  return trials.findLast((trial) => trial.wallTime <= wallTime) ?? trials[0];
}

/** Whether the scores begin before the first hyperparameters, and end before the last. */
function areLoggedLast(trials: readonly Trial[], logs: readonly TrialLog[]): boolean {
  const times = logs.flatMap(({ curves }) => [...curves.values()].map(({ wallTimes }) => wallTimes));
  return (
    times.some(([first]) => first < trials[0].wallTime) &&
    times.every((each) => each[each.length - 1] <= trials[trials.length - 1].wallTime)
  );
}

function addScores({ run, curves }: TrialLog, trials: readonly Trial[], isLoggedLast: boolean): void {
  const home = trials[0].run;
  const below = run === home ? "" : `${home === "." ? run : run.slice(home.length + 1)}/`;
  for (const { tag, values, wallTimes } of curves.values()) {
    const name = below + tag;
    for (let position = 0; position < values.length; position++) {
      const { scores } = trialAt(trials, wallTimes[position], isLoggedLast);
      if (!scores.has(name)) scores.set(name, { values: [] });
      scores.get(name)?.values.push(values[position]);
    }
  }
}

/**
 * Each trial with its own scores, given a directory's logs in name order. A file that has hyperparameters keeps its
 * scores. Any other file, such as Keras's in `validation/`, goes by time to the trials of the nearest folder with some.
 */
export function findTrials(logs: readonly TrialLog[]): Trial[] {
  const trialsByRun = new Map<string, Trial[]>();
  for (const log of logs.filter(({ starts }) => starts.length > 0)) {
    const trials = trialsIn(log);
    addScores(log, trials, areLoggedLast(trials, [log]));
    trialsByRun.set(log.run, [...(trialsByRun.get(log.run) ?? []), ...trials]);
  }
  const homeOf = (run: string): string => (trialsByRun.has(run) || run === "." ? run : homeOf(runOf(run)));
  const othersByHome = new Map<string, TrialLog[]>();
  for (const log of logs.filter(({ starts }) => starts.length === 0)) {
    const home = homeOf(log.run);
    othersByHome.set(home, [...(othersByHome.get(home) ?? []), log]);
  }
  for (const [run, trials] of trialsByRun) {
    trials.sort((a, b) => a.wallTime - b.wallTime);
    const others = othersByHome.get(run) ?? [];
    const isLoggedLast = areLoggedLast(trials, others);
    for (const log of others) addScores(log, trials, isLoggedLast);
  }
  return [...trialsByRun.values()].flat();
}
