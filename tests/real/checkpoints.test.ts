// Other people's checkpoints, and one of TensorFlow's that is too large to be a fixture.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openCheckpoint } from "tfproto/checkpoint";
import { DataType } from "tfproto/mini/tensorflow";
import { openDirectory } from "tfproto/node";
import { expect, test } from "vitest";
import { expectReading } from "../support/checkpoints.js";
import { listening, referenceFolder } from "../support/helpers.js";

const readJson = (path) => JSON.parse(readFileSync(join(referenceFolder, path), "utf8"));
const open = async (folder, options) => openCheckpoint(await openDirectory(join(referenceFolder, folder)), options);

// The index of the second has a Snappy block.
test.each(["checkpoint-tf1", "savedmodel-tf2"])("%s has TensorFlow's tensors", async (id) => {
  const { tensors } = readJson("public/expected.json").entries.find((entry) => entry.id === id).expected;
  const options = listening();
  const checkpoint = await open(`public/${id}`, options);
  expect(checkpoint.tensors.map(({ key }) => key)).toEqual(Object.keys(tensors));
  for (const [key, { dtype, shape, first, byteLengths }] of Object.entries(tensors)) {
    const { data, ...type } = await checkpoint.read(key);
    expect(type, key).toEqual({ dtype: DataType[dtype], shape });
    expect(byteLengths ? data.map(({ length }) => length) : [...data], key).toEqual(byteLengths ?? first);
  }
  expect(options.warnings).toEqual([]);
});

test("an index of two data blocks", async () => {
  const folder = "corpus/checkpoints/many_keys";
  await expectReading(await open(folder), readJson(`${folder}/model.expected.json`));
});
