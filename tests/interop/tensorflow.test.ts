// TensorFlow 2.19.1 and its TensorBoard read what we write.

import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { toBinary } from "@bufbuild/protobuf";
import { toText } from "@bufbuild/protobuf/txtpb";
import fc from "fast-check";
import { readSummaries } from "tfproto/events";
import { createEventWriter, createShardedWriter, openDirectory } from "tfproto/node";
import { fromTensorProto, toTensorProto } from "tfproto/tensor";
import { DataType, SequenceExample, TensorProto } from "tfproto/tensorflow";
import { firstNonFinite } from "tfproto/tfdbg";
import { toSequenceExample } from "tfproto/tfrecord";
import { afterAll, beforeAll, expect, test } from "vitest";
import { arbitraryMessage } from "../support/arbitrary.js";
import { CENTRAL, classesFor, reference } from "../support/classes.js";
import { docExamples, runExample } from "../support/docs.js";
import {
  asExpected,
  collect,
  fixture,
  fixtureFiles,
  fixtureJson,
  fixturePath,
  noise,
  root,
  toBase64,
  utf8,
} from "../support/helpers.js";
import { schemaOf } from "../support/schemas.js";
import { tempDir } from "../support/temp-dir.js";
import { tensorflowEnv, tensorflowPython } from "../support/tools.js";

const python = {};

beforeAll(() => {
  python.child = spawn(tensorflowPython(), [join(root, "tests/interop/read_with_tensorflow.py")], {
    env: tensorflowEnv,
    stdio: ["pipe", "pipe", "ignore"],
  });
  python.answers = createInterface({ input: python.child.stdout })[Symbol.asyncIterator]();
});
afterAll(() => void python.child.stdin.end());

async function tensorflow(...request) {
  python.child.stdin.write(`${JSON.stringify(request)}\n`);
  const { value, error } = JSON.parse((await python.answers.next()).value);
  if (error) throw new Error(error);
  return value;
}

test.each(Object.values(CENTRAL))("%s as binary, JSON and text", async (typeName) => {
  const { full: T } = await classesFor(typeName);
  // JSON has no −0, and Python refuses the largest float, whose shortest double is just above it.
  const accept = (value) =>
    !Object.is(value, -0) && Math.abs(typeof value === "number" && value) !== 3.4028234663852886e38;
  // Our schemas also have newer fields and dtypes, whose names this TensorFlow does not know.
  const known = reference.getMessage(typeName);
  const messages = fc
    .sample(arbitraryMessage(known, { accept }), { seed: 3, numRuns: 100 })
    .map((message) => T.fromBinary(toBinary(known, message)));
  const forms = messages.map((message) => [
    toBase64(T.toBinary(message)),
    T.toJsonString(message),
    toText(schemaOf(T), message),
  ]);
  const read = await tensorflow("messages", typeName, fixturePath("schema/tensorflow.binpb"), forms);
  expect(read.map((three) => three.map((bytes) => T.fromBinary(Buffer.from(bytes, "base64"))))).toEqual(
    messages.map((message) => [message, message, message]),
  );
});

test.each(["none", "gzip", "zlib"])("shards with compression %s", async (compression) => {
  const prefix = join(tempDir(), "data");
  const payloads = [0, 1, 127, 70_000, 559_903, 5].map((size) => noise(size));
  const writer = createShardedWriter(prefix, { shards: 8, compression });
  await Promise.all([...payloads.map((payload) => writer.write(payload)), writer.close()]);
  expect(await tensorflow("records", `${prefix}-*`, compression === "none" ? "" : compression.toUpperCase())).toEqual(
    payloads.map(toBase64),
  );
});

test("the manual's export of labelled images", async () => {
  const example = docExamples().find(({ code }) => code.includes("image/object/bbox/xmin"));
  const { folder } = runExample(example);
  expect(await tensorflow("detections", join(folder, "pets-00000-of-00001"))).toEqual({
    decodedShape: [8, 16, 3],
    height: 8,
    xmin: [0.125, 0.5],
    labels: ["1", "2"],
  });
});

test("a SequenceExample", async () => {
  const example = toSequenceExample({
    context: { id: 2n ** 62n + 1n },
    featureLists: {
      frames: [
        [1, 2],
        [3, 4],
      ],
    },
  });
  expect(await tensorflow("sequence", toBase64(SequenceExample.toBinary(example)))).toEqual([
    ["4611686018427387905"],
    [
      [1, 2],
      [3, 4],
    ],
  ]);
});

test("tensors of every dtype, in both forms", async () => {
  for (const [name, { python: inPython, cpp }] of Object.entries(
    fixtureJson("tensors/tensors.expected.json").tensors,
  )) {
    const expected = cpp ?? inPython;
    if (expected.error) continue;
    const tensor = fromTensorProto(TensorProto.fromBinary(fixture(`tensors/${name}`)));
    const isWhole = /INT|BOOL/.test(expected.dtype);
    const values = expected.values.flat().map((value) => (isWhole ? `${BigInt(value)}` : value));
    for (const typedFields of [false, true]) {
      const bytes = TensorProto.toBinary(toTensorProto(tensor, { typedFields }));
      expect(await tensorflow("tensor", toBase64(bytes), tensor.dtype), `${name} ${typedFields}`).toEqual({
        shape: expected.shape,
        values,
      });
    }
  }
});

test.each(["DT_HALF", "DT_BFLOAT16", "DT_FLOAT8_E5M2", "DT_FLOAT8_E4M3FN"])("rounding to %s", async (name) => {
  const ties = Array.from({ length: 4096 }, (_, i) => (i + 1) / 16);
  const values = [
    ...ties,
    ...fc.sample(fc.float({ min: 2 ** -30, max: 400, noNaN: true }), { seed: 1, numRuns: 4000 }),
  ].map((value, i) => (i % 2 ? -value : value));
  const { data } = fromTensorProto(toTensorProto({ dtype: DataType[name], data: values }));
  expect(Array.from(data, asExpected)).toEqual(await tensorflow("rounded", values, DataType[name]));
});

test("TensorBoard's loader reads every kind that EventWriter writes", async () => {
  const logged = await collect(readSummaries(fixtureFiles("events/logdir/tf2")[0]));
  const [png] = logged.find(({ kind }) => kind === "image").images;
  const [{ data: wav }] = logged.find(({ kind }) => kind === "audio").clips;
  const weights = Array.from(noise(1000), (byte) => byte / 7 - 11);
  const folder = tempDir();
  const writer = createEventWriter(folder);
  await writer.scalar("loss", 0, 0);
  await writer.scalar("loss", 0.25, 2n ** 53n + 1n);
  await writer.histogram("weights", weights, 1, { buckets: 7 });
  await writer.image("picture", png, 2);
  await writer.audio("sound", wav, 3);
  await writer.text("notes", "ça va", 4);
  await writer.hparams({ lr: 0.1, optimizer: "adam", bias: false });
  await writer.close();
  const text = (value) => toBase64(utf8(value));
  const buckets = (await tensorflow("histogram", weights, 7)).map((value) => expect.closeTo(value, 10));
  expect(await tensorflow("log", folder)).toMatchObject({
    loss: {
      plugin: "scalars",
      points: [
        ["0", [0]],
        ["9007199254740993", [0.25]],
      ],
    },
    weights: { plugin: "histograms", points: [["1", buckets]] },
    picture: { plugin: "images", points: [["2", [text("6"), text("4"), toBase64(png)]]] },
    sound: { plugin: "audio", points: [["3", [toBase64(wav)]]] },
    notes: { plugin: "text", points: [["4", [text("ça va")]]] },
    "_hparams_/session_start_info": { plugin: "hparams", hparams: { lr: 0.1, optimizer: "adam", bias: false } },
  });
});

test("a fresh, unedited tfdbg dump points at the program's own line", async () => {
  const folder = tempDir();
  await tensorflow("dump", folder);
  expect(await firstNonFinite(await openDirectory(folder))).toMatchObject({
    opType: "Mul",
    positiveInfinity: 1,
    source: { func: "step", text: expect.stringContaining("overflows here") },
  });
});
