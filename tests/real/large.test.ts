import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readDelimitedStream, writeDelimitedStream } from "tfproto";
import { Example, GraphDef, GraphExecutionTrace } from "tfproto/mini/tensorflow";
import { OpMetadata } from "tfproto/mini/xla";
import { openFile } from "tfproto/node";
import { fromExample, readColumns, readMessages, readRecords } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { collect, memorySink, referenceFolder, sha256 } from "../support/helpers.js";
import { recordFile } from "../support/records.js";

const pathOf = (name) => join(referenceFolder, "corpus/bench", name);

test.each([
  ["traces", GraphExecutionTrace],
  ["op-metadata", OpMetadata],
])("TensorFlow's %s are written back byte for byte", async (name, T) => {
  const out = memorySink();
  await writeDelimitedStream(T, readDelimitedStream(T, openFile(pathOf(`${name}.delimited`))), out.sink);
  expect(sha256(out.bytes())).toBe(sha256(readFileSync(pathOf(`${name}.delimited`))));
});

test("a ResNet50 training step keeps its size and its value", () => {
  const bytes = readFileSync(pathOf("graph.binpb"));
  const graph = GraphDef.fromBinary(bytes);
  const written = GraphDef.toBinary(GraphDef.clone(graph), { deterministic: true });
  expect([graph.node.length, written.length, GraphDef.equals(GraphDef.fromBinary(written), graph)]).toEqual([
    6331,
    bytes.length,
    true,
  ]);
});

test("columns equal rows on 400 embeddings", async () => {
  const file = openFile(pathOf("examples-embedding.tfrecord"));
  const spec = { embedding: { kind: "float", length: 768 }, token_ids: { kind: "int64", length: "variable" } };
  const rows = (await collect(readMessages(Example, file))).map((example) => fromExample(example, spec));
  const [{ columns }] = await collect(readColumns(file, spec, { batchSize: 400 }));
  expect(sha256(columns.embedding)).toBe(sha256(Float32Array.from(rows.flatMap((row) => row.embedding))));
  expect(sha256(columns.token_ids.values)).toBe(sha256(BigInt64Array.from(rows.flatMap((row) => row.token_ids))));
});

test("a stream of more than 4 GiB reports its true offset", async () => {
  const record = await recordFile([new Uint8Array(2 ** 24 - 16)]);
  const reader = readRecords([...Array(257).fill(record), record.subarray(0, 5)]);
  for (let i = 0; i < 257; i++) await reader.next();
  await expect(reader.next()).rejects.toMatchObject({ code: "truncated", index: 257, offset: 257 * 2 ** 24 });
});
