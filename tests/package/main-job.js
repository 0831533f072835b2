// What a consumer does first. It runs unchanged on Node, Deno and Bun.
import { readFileSync } from "node:fs";
import { merge, readDelimitedStream, writeDelimitedStream } from "tfproto";
import { Example } from "tfproto/mini/tensorflow";
import { createShardedWriter, openFile, openShards } from "tfproto/node";
import { GraphExecutionTrace } from "tfproto/tensorflow";
import { readMessages, readRecords } from "tfproto/tfrecord";

const traces = [];
for await (const trace of readDelimitedStream(GraphExecutionTrace, openFile("traces.delimited"))) traces.push(trace);
const chunks = [];
await writeDelimitedStream(
  GraphExecutionTrace,
  traces,
  new WritableStream({ write: (chunk) => void chunks.push(...chunk) }),
);
const merged = merge(GraphExecutionTrace, GraphExecutionTrace.create(), traces[16]);

const writer = createShardedWriter("copy", { shards: 1, compression: "zlib" });
for await (const payload of readRecords(openFile("two_members.tfrecord.gz"))) await writer.write(payload);
await writer.close();
let examples = 0;
for await (const _ of readMessages(Example, (await openShards("copy-*"))[0])) examples++;

const isSame =
  `${chunks}` === `${[...readFileSync("traces.delimited")]}` && GraphExecutionTrace.equals(merged, traces[16]);
console.log(JSON.stringify([traces.length, GraphExecutionTrace.toJson(merged).opName, isSame, examples]));
