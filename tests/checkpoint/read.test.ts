import { countWeights, graphWeights, measureTensor, openCheckpoint } from "tfproto/checkpoint";
import { readModel } from "tfproto/graph";
import { DataType } from "tfproto/mini/tensorflow";
import { expect, test } from "vitest";
import {
  checkpointFixture,
  entryFor,
  expectedReading,
  expectReading,
  madeCheckpoint,
  snappyCheckpoint,
} from "../support/checkpoints.js";
import { asExpected, fixture, fixtureJson, fromHex, listening } from "../support/helpers.js";

const open = (path) => openCheckpoint(...checkpointFixture(path));

test.each([
  "dtypes/all",
  "dtypes/awkward_keys",
  "iterator/ckpt",
  "keras/weights",
  "saved_model/variables/variables",
  "sharded/model",
  "sliced/grid",
  "sliced/max_shard_size",
  "sliced/partitioned",
  "tf1/model.ckpt-100",
  "training/ckpt-9",
])("%s has TensorFlow's tensors, bit for bit", async (path) => {
  const [files, options] = checkpointFixture(path);
  const heard = listening(options);
  await expectReading(await openCheckpoint(files, heard), expectedReading(path));
  expect(heard.warnings).toEqual([]);
});

test("an index of several Snappy blocks is read", async () => {
  const checkpoint = await openCheckpoint(snappyCheckpoint());
  const values = await Promise.all(
    checkpoint.tensors.map(async ({ key }) => [key, ...(await checkpoint.readBytes(key))]),
  );
  expect(Object.fromEntries(values)).toEqual({ a: 7, b: 8, c: 9 });
});

test("a big-endian checkpoint swaps each half of a complex number on its own", async () => {
  const data = fromHex("3f800000c0000000");
  const files = madeCheckpoint([["z", entryFor(data, DataType.DT_COMPLEX64, [])]], data, { endianness: 1 });
  expect([...(await (await openCheckpoint(files)).read("z")).data]).toEqual([1, -2]);
});

test("names come from the object graph, and no two are the same", async () => {
  for (const path of ["keras/weights", "training/ckpt-10"]) {
    const { tensors } = await open(path);
    expect(new Set(tensors.map(({ name }) => name)).size).toBe(tensors.length);
    for (const [key, { fullName }] of Object.entries(expectedReading(path).objectGraph.values)) {
      const name = tensors.find((tensor) => tensor.key === key)?.name;
      if (name && fullName.includes("/")) expect(name).toBe(fullName);
    }
  }
  const names = (await open("training/ckpt-10")).tensors.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["extra (model/extras/c/d)", "model/vocabulary/table-keys", "step"]));
});

test("a name in place of a key is answered with the key", async () => {
  await expect((await open("training/ckpt-10")).read("dense_0/kernel")).rejects.toThrow(
    'whose key is "model/tied/.ATTRIBUTES/VARIABLE_VALUE"',
  );
});

test("a variant says why it has no array, and can still be verified", async () => {
  const checkpoint = await open("iterator/ckpt");
  const tensor = checkpoint.tensors.find(({ dtype }) => dtype === DataType.DT_VARIANT);
  await expect(checkpoint.read(tensor.key)).rejects.toThrow(/ITERATOR_STATE.*no array value.*tf\.data iterator/);
  expect(await measureTensor(checkpoint, tensor)).toBeUndefined();
});

test("listing reads no data, and a tensor is read without the others", async () => {
  const [files, options] = checkpointFixture("pair/before");
  // Padded, since a file as small as a Git LFS pointer is read whole to see whether it is one.
  const bytes = Buffer.concat([fixture("checkpoints/pair/before.data-00000-of-00001"), Buffer.alloc(4096)]);
  const sizes = [];
  const slice = (start, end) => sizes.push(end - start) && bytes.slice(start, end);
  const data = { name: "before.data-00000-of-00001", source: { size: bytes.length, slice } };
  const checkpoint = await openCheckpoint([...files.filter(({ name }) => name !== data.name), data], options);
  expect(sizes).toEqual([]);
  await checkpoint.read("nudged");
  expect(sizes).toEqual([20 * 4]);
});

test("a read stops with its signal, even if the source never answers", async () => {
  const [index] = snappyCheckpoint();
  const stalled = { name: "made.data-00000-of-00001", source: { size: 3, slice: () => new Promise(() => {}) } };
  const stop = new AbortController();
  const reading = (await openCheckpoint([index, stalled])).read("a", { signal: stop.signal });
  stop.abort(new Error("enough"));
  await expect(reading).rejects.toThrow(/^enough$/);
});

test("statistics count the NaNs and infinities that NumPy does, and leave them out of the range", async () => {
  const checkpoint = await open("dtypes/all");
  const { tensors } = expectedReading("dtypes/all");
  const found = {};
  for (const tensor of checkpoint.tensors.filter(({ dtype }) => dtype !== DataType.DT_STRING)) {
    const { nan = 0, inf = 0 } = tensors[tensor.key].nonFinite ?? {};
    found[tensor.key] = await measureTensor(checkpoint, tensor);
    expect(found[tensor.key], tensor.key).toMatchObject({ nan, inf });
  }
  expect(found.float64).toMatchObject({ min: -3, max: 1.5, mean: expect.closeTo(-0.35, 12) });
  expect(found.int64).toMatchObject({ min: -(2n ** 63n), max: 2n ** 63n - 1n });
  expect(found["empty/float32"]).toMatchObject({ min: undefined, mean: undefined });
});

test("the counts take in numbers, and no strings", async () => {
  // Two tensors of four floats, and one of strings.
  expect(countWeights((await open("damaged/missing_data")).tensors)).toEqual({ tensors: 3, values: 8, bytes: 32 });
});

test("the weights of a frozen graph are its constants", async () => {
  const weights = graphWeights((await readModel(fixture("graphs/frozen.pb"))).graph);
  const { constants } = fixtureJson("graphs/frozen.expected.json");
  expect(weights.tensors.map(({ key }) => key)).toEqual([...Object.keys(constants), "cond/truediv/y@cond_true_4777"]);
  for (const [key, { dtype, shape, values }] of Object.entries(constants)) {
    const { data, ...type } = await weights.read(key);
    expect({ ...type, values: Array.from(data, asExpected) }).toEqual({ dtype: DataType[dtype], shape, values });
  }
});
