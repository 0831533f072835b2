import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";

test("stats describes the features of all the shards together", () => {
  const [counts, ...features] = tfproto("stats tfrecord/shards/data@3 --json").json();
  expect(counts).toMatchObject({ records: 20, files: 3 });
  expect(features.find(({ name }) => name === "id")).toMatchObject({ kind: "int64", rows: 20, min: "0", max: "19" });
});
