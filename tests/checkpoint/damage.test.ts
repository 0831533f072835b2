import { measureTensor, openCheckpoint } from "tfproto/checkpoint";
import { DataType } from "tfproto/mini/tensorflow";
import { expect, test } from "vitest";
import {
  blockOf,
  checkpointFixture,
  entryFor,
  expectedReading,
  expectReading,
  filesOf,
  madeCheckpoint,
  rowsOf,
  shapeOf,
  varints,
} from "../support/checkpoints.js";
import { concat, fromHex, listening, utf8 } from "../support/helpers.js";

const { DT_FLOAT, DT_HALF, DT_STRING, DT_UINT8 } = DataType;
const data = Uint8Array.of(1, 2, 3, 4);
const failure = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

test.each([
  ["cut_data", { code: "truncated" }],
  ["missing_data", { cause: { message: "its data file, missing_data.data-00000-of-00001, is missing" } }],
  ["flipped_data", { code: "bad-checksum" }],
  ["flipped_string_length", { code: "bad-checksum" }],
  ["missing_slice", { code: "malformed" }],
])("%s fails the tensors that TensorFlow fails, by name, and no other", async (name, fault) => {
  const expected = expectedReading(`damaged/${name}`);
  const checkpoint = await openCheckpoint(...checkpointFixture(`damaged/${name}`));
  await expectReading(checkpoint, expected);
  const damaged = checkpoint.tensors.filter(({ key }) => expected.tensors[key].error);
  expect(damaged).not.toEqual([]);
  for (const tensor of damaged) {
    const error = { ...fault, message: expect.stringContaining(`the tensor "${tensor.key}"`) };
    expect(await failure(checkpoint.read(tensor.key))).toMatchObject(error);
    expect(await failure(measureTensor(checkpoint, tensor))).toMatchObject(error);
  }
});

test.each([
  ["cut_index", "truncated"],
  ["flipped_index", "bad-checksum"],
])("%s does not open", async (name, code) => {
  const error = await failure(openCheckpoint(...checkpointFixture(`damaged/${name}`)));
  expect(error).toMatchObject({ code, file: `${name}.index` });
});

test("a flipped bit anywhere in a data file fails exactly one tensor", async () => {
  const [files, options] = checkpointFixture("sliced/partitioned");
  const { source } = files.find(({ name }) => name.startsWith("partitioned.data"));
  const checkpoint = await openCheckpoint(files, options);
  for (let at = 0; at < source.length; at += 7) {
    source[at] ^= 0x10;
    const reads = await Promise.allSettled(checkpoint.tensors.map(({ key }) => checkpoint.read(key)));
    expect(
      reads.flatMap(({ reason }) => reason?.code ?? []),
      `at ${at}`,
    ).toEqual(["bad-checksum"]);
    source[at] ^= 0x10;
  }
});

test("without its object graph, a checkpoint warns and is named by its keys", async () => {
  const [files, options] = checkpointFixture("training/ckpt-9");
  const heard = listening(options);
  const { tensors } = await openCheckpoint(
    files.filter(({ name }) => !name.includes(".data")),
    heard,
  );
  expect(tensors.map(({ name }) => name)).toContain("model/layers/0/bias");
  expect(heard.warnings).toMatchObject([
    { message: expect.stringContaining("ckpt-9.data-00000-of-00001, is missing") },
  ]);
});

test.each([
  ["a terabyte", { shape: shapeOf(2 ** 38), size: 2n ** 40n }, "truncated", "the data file ends before"],
  ["an offset past the end", { offset: 2n ** 62n }, "truncated", "the data file ends before"],
  ["a negative offset", { offset: -1n }, "malformed", "at the offset -1"],
  ["a shape that its bytes do not fill", { shape: shapeOf(2 ** 40, 2 ** 40) }, "malformed", "do not fit DT_FLOAT"],
  ["a billion strings", { dtype: DT_STRING, shape: shapeOf(1e9) }, "malformed", "do not fit DT_STRING"],
  ["an unknown dimension", { shape: shapeOf(-1) }, "malformed", "dimension 0"],
  ["a data file that there is not", { shardId: 3 }, "malformed", "data file 3, of 1"],
  ["a dtype of the future", { dtype: 999 }, "malformed", "DataType(999)"],
])("an entry that claims %s is refused unread, and hides no other", async (_, claim, code, words) => {
  const entries = [
    ["honest", entryFor(data, DT_UINT8, [4])],
    ["liar", entryFor(data, DT_FLOAT, [1], claim)],
  ];
  let reads = 0;
  const checkpoint = await openCheckpoint(madeCheckpoint(entries, { size: 4096, slice: () => ++reads && data }));
  expect(await failure(checkpoint.read("liar"))).toMatchObject({ code, message: expect.stringContaining(words) });
  expect(reads).toBe(0);
  expect((await checkpoint.read("honest")).data).toEqual(data);
});

/** A tensor `t` of four bytes. Each slice is `[start, length, offset in the data file]`. */
function sliced(...slices) {
  const extents = slices.map(([start, length]) => ({
    extent: [{ start: BigInt(start), hasLength: { case: "length", value: BigInt(length) } }],
  }));
  const parts = slices.map(([start, length, at]) => [
    concat(fromHex("007400010101"), Uint8Array.of(0x80 + start, 0x80 + length)),
    entryFor(data.subarray(at, at + length), DT_UINT8, [length], { offset: BigInt(at) }),
  ]);
  return madeCheckpoint([...parts, ["t", { dtype: DT_UINT8, shape: shapeOf(4), slices: extents }]], data);
}

test("slices must fill their tensor once, each from bytes of its own", async () => {
  const read = async (...slices) => (await openCheckpoint(sliced(...slices))).read("t");
  expect([...(await read([0, 2, 2], [2, 2, 0])).data]).toEqual([3, 4, 1, 2]);
  await expect(read([0, 2, 0], [1, 2, 2])).rejects.toThrow("overlap, and leave a gap");
  await expect(read([0, 2, 0], [3, 2, 2])).rejects.toThrow("lies outside its shape");
  await expect(read([0, 2, 0], [2, 2, 0])).rejects.toThrow("two of its slices the same bytes");
});

const header = blockOf(rowsOf([]));
const entry = entryFor(data, DT_UINT8, [4]);

test.each([
  ["a block beyond the file", { bytes: header, size: 2 ** 40 }, "claims a block up to byte"],
  ["a Snappy block of a gigabyte", { bytes: concat(varints(2 ** 30), data), type: 1 }, "not valid Snappy"],
  [
    "a Snappy block with less than it claims",
    { bytes: concat(varints(20), fromHex("0001")), type: 1 },
    "not valid Snappy",
  ],
  ["a Snappy block with more than it claims", { bytes: fromHex("01040102"), type: 1 }, "not valid Snappy"],
  ["a Snappy literal of 4 GiB", { bytes: fromHex("08fcfaffffff0000"), type: 1 }, "not valid Snappy"],
  ["a Snappy copy from before the start", { bytes: fromHex("040101"), type: 1 }, "not valid Snappy"],
  ["a Snappy block that is cut", { bytes: concat(varints(20), fromHex("4c01")), type: 1 }, "not valid Snappy"],
  ["an unknown compression", { bytes: header, type: 2 }, "unknown compression 2"],
  ["more restarts than fit", { bytes: fromHex("00000000ffffff7f") }, "shorter than it claims"],
  ["no header", { bytes: blockOf([[utf8("a"), data]]) }, "has no header"],
  ["a later format", { bytes: blockOf(rowsOf([], { version: { minConsumer: 2 } })) }, "a later version"],
  [
    "a key twice",
    {
      bytes: blockOf(
        rowsOf([
          ["a", entry],
          ["a", entry],
        ]),
      ),
    },
    'the key "a" twice',
  ],
])("an index with %s does not open", async (_, block, words) => {
  const error = await failure(openCheckpoint(filesOf([block], data)));
  expect(error).toMatchObject({ code: "malformed", file: "made.index", message: expect.stringContaining(words) });
});

test("maxTensorBytes holds for what a read gives, and one read can lift it", async () => {
  const files = madeCheckpoint([["half", entryFor(data, DT_HALF, [2])]], data);
  const checkpoint = await openCheckpoint(files, { maxTensorBytes: 7 });
  expect(await failure(checkpoint.read("half"))).toMatchObject({
    code: "too-large",
    message: expect.stringContaining("takes 8 bytes, which exceeds maxTensorBytes (7)"),
  });
  expect((await checkpoint.read("half", { maxTensorBytes: 8 })).data).toHaveLength(2);
  expect(await checkpoint.readBytes("half")).toEqual(data);
  await expect(checkpoint.readBytes("half", { maxTensorBytes: 3 })).rejects.toThrow("maxTensorBytes (3)");
});

test("maxIndexBytes holds for the index", async () => {
  const [files, options] = checkpointFixture("dtypes/all");
  await expect(openCheckpoint(files, { ...options, maxIndexBytes: 10_000 })).rejects.toThrow("maxIndexBytes (10000)");
});

test("what a Snappy block unpacks to counts towards maxIndexBytes", async () => {
  const copies = Array(1000).fill(fromHex("fe0100"));
  const files = filesOf([{ bytes: concat(varints(64001), fromHex("0000"), ...copies), type: 1 }], data);
  await expect(openCheckpoint(files, { maxIndexBytes: 50_000 })).rejects.toMatchObject({ code: "too-large" });
});
