import { loadScalars, readSummaries } from "tfproto/events";
import { inspect } from "tfproto/inspect";
import { DataType, Event } from "tfproto/mini/tensorflow";
import { expect, test } from "vitest";
import { collect, collectUntilError, listening } from "../support/helpers.js";
import { recordFile } from "../support/records.js";

const logOf = (...events) =>
  recordFile(events.map((value) => Event.toBinary(Event.create({ what: { case: "summary", value: { value } } }))));
const point = { tag: "loss", value: { case: "simpleValue", value: 1 } };

function tensorValue(pluginName, dtype, sizes, stringVal = []) {
  const tensorShape = { dim: sizes.map((size) => ({ size: BigInt(size) })) };
  const value = { case: "tensor", value: { dtype, tensorShape, stringVal } };
  return { tag: "huge", metadata: { pluginData: { pluginName } }, value };
}

test.each([
  ["buckets", tensorValue("histograms", DataType.DT_UINT8, [1e8, 3])],
  ["empty strings", tensorValue("text", DataType.DT_STRING, [1e8])],
  ["copies of one long string", tensorValue("text", DataType.DT_STRING, [15_000], [new Uint8Array(60_000)])],
  ["images", tensorValue("images", DataType.DT_STRING, [1e8])],
  ["clips", tensorValue("audio", DataType.DT_STRING, [1e8, 2])],
])("a small event that stands for a heap of %s is passed over, with a warning", async (_, value) => {
  const options = listening();
  const summaries = await collect(readSummaries(await logOf([value, point]), options));
  expect(summaries.map(({ kind }) => kind)).toEqual(["other", "scalar"]);
  expect(options.warnings).toMatchObject([
    { code: "unreadable-value", message: expect.stringContaining("maxTensorBytes (67108864)") },
  ]);
});

test("maxTensorBytes counts the objects that are built", async () => {
  const log = await logOf([tensorValue("histograms", DataType.DT_UINT8, [10, 3])]);
  const kindAt = async (maxTensorBytes) => (await collect(readSummaries(log, { maxTensorBytes })))[0].kind;
  expect([await kindAt(30 * 64), await kindAt(30 * 64 - 1)]).toEqual(["histogram", "other"]);
});

test("an event of countless empty values is refused before it is decoded", async () => {
  const log = await logOf([point], Array(2000).fill({}));
  const { items, error } = await collectUntilError(readSummaries(log, { maxDecodedBytes: 100_000 }));
  expect([items.length, error]).toMatchObject([1, { code: "too-large", index: 1 }]);
});

test("macOS's and Hadoop's files beside a log are not logs", async () => {
  const names = ["events.out.tfevents.1", "._events.out.tfevents.1", ".events.out.tfevents.1.crc"];
  const source = await logOf([point]);
  const options = listening();
  const files = names.map((name, i) => ({ name: `run/${name}`, source: i === 0 ? source : new Uint8Array(99) }));
  expect([await loadScalars(files, options), options.warnings]).toMatchObject([[{ values: [1] }], []]);
});

test("inspect and readSummaries give the same tags", async () => {
  const byNode = { ...tensorValue("scalars", DataType.DT_FLOAT, []), tag: "", nodeName: "node" };
  const log = await logOf([point, byNode], [{ ...byNode, metadata: undefined }]);
  expect(await collect(readSummaries(log))).toMatchObject([
    { tag: "loss" },
    { tag: "node", kind: "scalar" },
    { tag: "node", kind: "scalar" },
  ]);
  expect((await inspect({ name: "events.out.tfevents.1", source: log })).summary.tags).toMatchObject([
    { tag: "loss", plugin: "scalars", count: 1 },
    { tag: "node", plugin: "scalars", count: 2 },
  ]);
});
