// Python's csv and json modules, and TensorFlow, read the rows that we write, and we read theirs.
import { join } from "node:path";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { root } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";
import { run, tensorflowEnv, tensorflowPython } from "../support/tools.js";

test("300 Examples are the same in every form", () => {
  const cwd = tempDir();
  const python = (step) =>
    run(tensorflowPython(), [join(root, "tests/interop/plain_rows.py"), step], { cwd, env: tensorflowEnv });
  python("write");
  for (const args of [
    "theirs.tfrecord -o ours.csv",
    "theirs.tfrecord -o ours.tsv",
    "theirs.tfrecord --to rows -o ours.jsonl",
    "theirs.csv -o from-csv.tfrecord",
    "theirs.jsonl --from rows -o from-rows.tfrecord",
    "theirs.tfrecord --shuffle --seed 1 -o shuffled@2.gz",
  ]) {
    expect(tfproto(`cat ${args}`, { cwd }), args).toMatchObject({ status: 0 });
  }
  expect(JSON.parse(python("check"))).toEqual({
    "csv module": 300,
    "csv module, tabs": 300,
    CsvDataset: 300,
    "json module": 300,
    "from CSV": 300,
    "from rows": 300,
    "shuffled shards": 300,
  });
});
