import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Example } from "tfproto/mini/tensorflow";
import { openShards } from "tfproto/node";
import { fromExample, readMessages, toExample } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { collect, fixturePath } from "../support/helpers.js";
import { recordFile } from "../support/records.js";
import { tempDir } from "../support/temp-dir.js";

async function valuesIn(pattern, feature) {
  const examples = await collect(readMessages(Example, await openShards(pattern)));
  return examples.map((example) => Number(fromExample(example)[feature][0]));
}

test("split puts each record of a folder in one part, in the shares asked for", async () => {
  const cwd = tempDir();
  const { status, err } = tfproto(
    ["split", fixturePath("tfrecord/shards"), "--into", "train@2.GZ=80", "--into", "val.record=20", "--seed", "1"],
    { cwd },
  );
  expect([status, err]).toEqual([0, expect.stringContaining("val.record: 4 records (20.0%)")]);
  const ids = [await valuesIn(join(cwd, "train@2"), "id"), await valuesIn(join(cwd, "val.record"), "id")];
  expect(ids.map(({ length }) => length)).toEqual([16, 4]);
  expect(ids.flat().sort((a, b) => a - b)).toEqual([...Array(20).keys()]);
  expect(readFileSync(join(cwd, "train-00001-of-00002.GZ")).toString("hex", 0, 2)).toBe("1f8b");
});

test("split --by keeps the records of one value together, from stdin", async () => {
  const cwd = tempDir();
  const users = Array.from({ length: 3000 }, (_, n) => BigInt(n % 1000));
  const input = await recordFile(users.map((user) => Example.toBinary(toExample({ user }))));
  expect(tfproto("split --into a=3 --into b=1 --by user --seed 1", { cwd, input }).status).toBe(0);
  const [a, b] = [await valuesIn(join(cwd, "a"), "user"), await valuesIn(join(cwd, "b"), "user")];
  expect([a.length + b.length, new Set(a).size + new Set(b).size]).toEqual([3000, 1000]);
  // Three standard deviations of a binomial count of 1,000 values at one in four.
  expect(Math.abs(new Set(b).size - 250)).toBeLessThan(41);
});

test("a split that fails leaves no part", () => {
  const cwd = tempDir();
  const files = ["examples.tfrecord", "damaged/bad_data_crc.tfrecord"].map((name) => fixturePath(`tfrecord/${name}`));
  expect(tfproto(["split", ...files, "--into", "a=1", "--into", "b=1"], { cwd })).toMatchObject({
    status: 1,
    err: expect.stringContaining("bad_data_crc.tfrecord: "),
  });
  expect(readdirSync(cwd)).toEqual([]);
});
