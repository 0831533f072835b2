import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { exampleFile } from "../support/records.js";

test("stats describes the features of all the shards together", () => {
  const [counts, ...features] = tfproto("stats tfrecord/shards/data@3 --json").json();
  expect(counts).toMatchObject({ records: 20, files: 3 });
  expect(features.find(({ name }) => name === "id")).toMatchObject({ kind: "int64", rows: 20, min: "0", max: "19" });
});

test("a mean of timestamps keeps the digits that tell it from their ends", async () => {
  const input = await exampleFile([1_700_000_000n, 1_700_000_100n, 1_700_000_500n].map((time) => ({ time })));
  expect(tfproto("stats", { input }).out).toMatch(/1700000000 +1700000500 +1\.70000020e\+9/);
});
