// Which scores go with which hyperparameters.
import { expect, test } from "vitest";
import { addPoint, emptyCurve } from "../../src/events/curves.js";
import { findTrials } from "../../src/events/trials.js";

/** `starts` are `[time, lr]`, and `points` are `[time, accuracy]`. */
function log(run, starts, points = []) {
  const curve = emptyCurve(run, "accuracy");
  for (const [wallTime, value] of points) addPoint(curve, { step: 0n, wallTime, value });
  return {
    run,
    starts: starts.map(([wallTime, lr]) => ({ wallTime, hparams: { lr } })),
    curves: new Map(points.length > 0 ? [["accuracy", curve]] : []),
  };
}

const scoresOf = (...logs) =>
  findTrials(logs).map(({ hparams, scores }) => [
    hparams.lr,
    ...[...scores].map(([name, { values }]) => `${name} ${values}`),
  ]);

test("a file keeps its own scores, even while another trial writes to its folder", () => {
  const slow = log("a", [[1, 0.1]], [[9, 0.5]]);
  const quick = log("a", [[2, 0.2]], [[3, 0.93]]);
  expect(scoresOf(slow, quick)).toEqual([
    [0.1, "accuracy 0.5"],
    [0.2, "accuracy 0.93"],
  ]);
});

test.each([
  ["before", [1, 5]],
  ["after", [4, 8]],
])("scores in folders below go by time, with hyperparameters logged %s them", (_, [first, second]) => {
  const starts = [log("a", [[first, 0.1]]), log("a", [[second, 0.2]])];
  const scores = [
    log(
      "a/validation",
      [],
      [
        [2, 0.4],
        [3, 0.5],
      ],
    ),
    log("a/validation", [], [[6, 0.93]]),
  ];
  expect(scoresOf(...starts, ...scores, log("ab", [], [[7, 1]]))).toEqual([
    [0.1, "validation/accuracy 0.4,0.5"],
    [0.2, "validation/accuracy 0.93"],
  ]);
});

test("one file can hold several trials, and hyperparameters that are repeated start none", () => {
  const only = log(
    ".",
    [
      [1, 0.1],
      [3, 0.1],
      [5, 0.2],
      [7, 0.3],
    ],
    [
      [2, 0.4],
      [4, 0.5],
      [6, 0.93],
    ],
  );
  expect(scoresOf(only)).toEqual([[0.1, "accuracy 0.4,0.5"], [0.2, "accuracy 0.93"], [0.3]]);
});
