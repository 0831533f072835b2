import { join } from "node:path";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { docExamples, runExample } from "../support/docs.js";

test("the manual's TensorFlow.js loop learns from readColumns, and logs each step", () => {
  const { status, stderr, folder } = runExample(docExamples().find(({ code }) => code.includes("trainOnBatch")));
  expect(status, stderr).toBe(0);
  const points = tfproto(["scalars", join(folder, "runs"), "--json"]).json();
  const [loss, accuracy] = ["loss", "accuracy"].map((name) => points.filter(({ tag }) => tag === name));
  // Three epochs of 1,000 rows, in batches of 64 that run on across the four shards.
  expect(loss.map(({ step }) => Number(step))).toEqual([...Array(48).keys()]);
  // A model whose weights are zero gives each class an even chance.
  expect(loss[0].value).toBeCloseTo(Math.LN2, 5);
  expect(loss.at(-1).value).toBeLessThan(0.25);
  expect(accuracy.at(-1).value).toBeGreaterThan(0.9);
});
