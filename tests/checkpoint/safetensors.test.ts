import { openCheckpoint, writeSafetensors } from "tfproto/checkpoint";
import { expect, test } from "vitest";
import { checkpointFixture, expectedReading } from "../support/checkpoints.js";
import { listening, memorySink, sha256 } from "../support/helpers.js";

async function convert(path, options) {
  const output = memorySink();
  const result = await writeSafetensors(await openCheckpoint(...checkpointFixture(path)), output.sink, options);
  const bytes = Buffer.from(output.bytes());
  const start = 8 + Number(bytes.readBigUint64LE());
  const { __metadata__: metadata, ...header } = JSON.parse(bytes.subarray(8, start));
  return { ...result, output, start, metadata, header, body: bytes.subarray(start) };
}

test.each(["dtypes/all", "dtypes/awkward_keys", "sliced/grid"])("%s keeps TensorFlow's keys and bits", async (path) => {
  const { tensors } = expectedReading(path);
  const { header, body, start, leftOut, output } = await convert(path, listening());
  expect([...Object.keys(header), ...leftOut.map(({ key }) => key)].sort()).toEqual(Object.keys(tensors).sort());
  for (const [key, { dtype, shape, data_offsets: offsets }] of Object.entries(header)) {
    expect([shape, sha256(body.subarray(...offsets))], key).toEqual([tensors[key].shape, tensors[key].sha256]);
    const elementBytes = Number(/\d+/.exec(dtype)?.[0] ?? 8) / 8;
    expect((start + offsets[0]) % elementBytes, `${key} is aligned`).toBe(0);
  }
  expect(output.closed).toBe(true);
});

test("what the format cannot hold is named, among the tensors that were picked", async () => {
  const options = listening({ filter: ({ key }) => /^(complex|string)/.test(key) });
  const { header } = await convert("dtypes/all", options);
  expect(Object.keys(header)).toEqual(["complex64"]);
  expect(options.warnings).toEqual([
    { code: "left-out", message: 'left out "complex128": safetensors cannot hold DT_COMPLEX128', isLoss: true },
    { code: "left-out", message: 'left out "string": safetensors cannot hold DT_STRING', isLoss: true },
  ]);
});

test("a damaged tensor is never written", async () => {
  await expect(convert("damaged/flipped_data", listening())).rejects.toMatchObject({ code: "bad-checksum" });
});

test("a tensor that would be left out is an error if nobody hears of it", async () => {
  await expect(convert("sliced/grid")).rejects.toThrow(/left out "words".*give onWarning/);
});

test("the object graph is no loss, and the file says that it is TensorFlow's", async () => {
  const { leftOut, metadata } = await convert("keras/weights");
  expect(leftOut).toMatchObject([{ key: "_CHECKPOINTABLE_OBJECT_GRAPH" }]);
  expect(metadata).toEqual({ format: "tf" });
});
