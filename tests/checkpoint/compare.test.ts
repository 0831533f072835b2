import { DataType } from "tfproto/tensorflow";
import { expect, test } from "vitest";
import { compareWeights, largerMove } from "../../src/checkpoint/compare.js";
import { openCheckpoint } from "../../src/checkpoint/open.js";
import { checkpointFixture } from "../support/checkpoints.js";
import { collect, collectUntilError, fixtureJson } from "../support/helpers.js";

const open = (path) => openCheckpoint(...checkpointFixture(path));

test("the changes are those that NumPy finds in the bits", async () => {
  const { changed } = fixtureJson("checkpoints/pair/diff.expected.json");
  const changes = await collect(compareWeights(await open("pair/before"), await open("pair/after")));
  const byKey = Object.fromEntries(changes.map((change) => [change.key, change]));
  expect(Object.keys(byKey).sort()).toEqual([...Object.keys(changed), "added", "removed"].sort());
  expect(byKey).toMatchObject({
    added: { change: "added" },
    removed: { change: "removed" },
    diverged: { nonFinite: 3 },
  });
  for (const [key, { what, at, maxFiniteDifference }] of Object.entries(changed)) {
    expect([byKey[key].change, byKey[key].differing], key).toEqual([what, at?.length]);
    if (maxFiniteDifference !== undefined) expect(byKey[key].maxDifference, key).toBe(maxFiniteDifference);
  }
});

test.each(["dtypes/all", "iterator/ckpt"])("%s does not differ from itself", async (path) => {
  expect(await collect(compareWeights(await open(path), await open(path)))).toEqual([]);
});

test("tensors that cannot be read are all reported", async () => {
  const { error } = await collectUntilError(
    compareWeights(await open("damaged/flipped_data"), await open("damaged/cut_data")),
  );
  expect(error.errors.map(({ code }) => code)).toEqual(["bad-checksum", "truncated"]);
});

test("two Keras 3 exports of equal weights differ in nothing, though their order and names do", async () => {
  expect(await collect(compareWeights(await open("keras_exports/a"), await open("keras_exports/b")))).toEqual([]);
});

test("the largest move is a float's, and not the step counter's", () => {
  const change = (key, dtype, maxDifference) => ({ key, before: { dtype }, maxDifference });
  const changes = [
    change("step", DataType.DT_INT64, 500n),
    change("w", DataType.DT_HALF, 0.5),
    change("b", DataType.DT_FLOAT, 0.1),
  ];
  expect(changes.reduce(largerMove, undefined).key).toBe("w");
});
