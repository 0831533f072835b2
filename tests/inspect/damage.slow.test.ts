import { BinaryWriter } from "@bufbuild/protobuf/wire";
import { readModel } from "tfproto/graph";
import { inspect } from "tfproto/inspect";
import { Example, GraphDef, MetaGraphDef, SavedModel, SequenceExample } from "tfproto/mini/tensorflow";
import { toExample, toSequenceExample } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { concat, fixture, noise, utf8 } from "../support/helpers.js";
import { recordFile } from "../support/records.js";

const LARGE = noise(100_000, 1);

test.each([
  ["graphs/saved_model/saved_model.pb", "tensorflow.SavedModel"],
  ["graphs/frozen.pb", "tensorflow.GraphDef"],
  ["graphs/frozen.pbtxt", "tensorflow.GraphDef"],
  ["json_models/graph.json", "tensorflow.GraphDef"],
  ["hlo/optimized.hloproto.binpb", "xla.HloProto"],
])("%s, when cut, is called cut", async (name, type) => {
  const bytes = fixture(name);
  for (const size of [301, bytes.length >> 1, bytes.length - 2]) {
    expect(await inspect(bytes.subarray(0, size)), `${size} bytes`).toMatchObject({
      type,
      description: expect.stringContaining("cut short"),
      problem: { code: "truncated" },
    });
  }
});

test("a typo in a whole text model is not called a cut", async () => {
  for (const text of ['node {\n  op: "A"\n}\nnode { nmae: "b" }\n', '{"node": [{"op": "A"},\n{"op" "B"}]}'])
    expect((await inspect(utf8(text))).problem.code).toBe("malformed");
});

test("a SavedModel that starts with a large object graph is known, whole or cut", async () => {
  const [{ objectGraphDef, ...rest }] = SavedModel.fromBinary(fixture("graphs/saved_model/saved_model.pb")).metaGraphs;
  objectGraphDef.nodes[0].kind.value.metadata = "x".repeat(100_000);
  const metaGraph = concat(
    ...[{ objectGraphDef }, rest].map((part) => MetaGraphDef.toBinary(MetaGraphDef.create(part))),
  );
  const bytes = new BinaryWriter().uint32(0x08).int64(1).uint32(0x12).bytes(metaGraph).finish();
  const type = "tensorflow.SavedModel";
  expect(await inspect(bytes)).toMatchObject({ type, summary: { graphs: [{ tags: ["serve"] }] } });
  expect(await inspect(bytes.subarray(0, 5000))).toMatchObject({ type, problem: { code: "truncated" } });
});

test.each([
  ["its size", 1, 1],
  ["its whole header", 0, 12],
  ["its payload", 12, 40],
])("a shard of large records is a shard when the first has lost %s", async (_, start, count) => {
  const row = Example.toBinary(toExample({ image: LARGE }));
  for (const [payload, kind] of [
    [row, "examples"],
    [LARGE, "unknown"],
  ]) {
    const shard = (await recordFile([payload, payload])).fill(0xee, start, start + count);
    expect(await inspect(shard)).toMatchObject({ kind, format: "tfrecord", problem: { code: "bad-checksum" } });
  }
});

test("a shard with no first header and no other record in reach is known by its first payload", async () => {
  const row = Example.toBinary(toExample({ image: new Uint8Array(1 << 17).fill(1) }));
  const shard = (await recordFile([row])).fill(0xee, 0, 12);
  expect(await inspect(shard)).toMatchObject({ kind: "examples", problem: { code: "bad-checksum" } });
});

test("a large context does not hide a SequenceExample's lists", async () => {
  const bytes = SequenceExample.toBinary(toSequenceExample({ context: { image: LARGE }, featureLists: { a: [[1n]] } }));
  for (const source of [bytes, await recordFile([bytes])])
    expect((await inspect(source)).type).toBe("tensorflow.SequenceExample");
});

test("bytes of no known kind are not read to their end", async () => {
  let chunks = 0;
  async function* emptyNodes() {
    for (const chunk = Buffer.alloc(1 << 20, Buffer.of(10, 0)); chunks < 100; chunks++) yield chunk;
  }
  expect((await inspect(emptyNodes())).kind).toBe("unknown");
  expect(chunks).toBeLessThan(10);
});

test("maxDecodedBytes counts what would be built, in binary, text and records", async () => {
  const options = { maxDecodedBytes: 1e6 };
  const nodes = GraphDef.toBinary(GraphDef.create({ node: Array(6000).fill({ name: "a", op: "A" }) }));
  for (const source of [concat(fixture("graphs/frozen.pb"), nodes), utf8('node{op:"A"}'.repeat(6000))]) {
    await expect(readModel(source, options)).rejects.toThrow(/exceeds maxDecodedBytes \(1000000\)/);
    expect(await inspect(source, options)).toMatchObject({ kind: "model", problem: { code: "too-large" } });
  }
  const shard = await recordFile([Example.toBinary(toExample({ ids: new BigInt64Array(70_000) }))]);
  expect(await inspect(shard, options)).toMatchObject({ kind: "examples", problem: { code: "too-large" } });
});
