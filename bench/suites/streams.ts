// Length-delimited streams of traces, in 64 KiB chunks.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sizeDelimitedDecodeStream, sizeDelimitedEncode } from "@bufbuild/protobuf/wire";
import { DelimitedDecoder, readDelimitedStream, writeDelimitedStream } from "tfproto";
import { GraphExecutionTrace } from "tfproto/tensorflow";
import { chunksOf, INPUTS, payloadsIn } from "../inputs.js";
import { loadCodec, schemaOf } from "../peers.js";
import { type Job, nodeJob, race } from "../race.js";
import { atLeast, printTable, time, times } from "../report.js";
import type { Settings } from "../settings.js";

const CHUNK_BYTES = 1 << 16;

const schema = await schemaOf(GraphExecutionTrace.typeName);

async function* arriving(chunks: Uint8Array[]): AsyncGenerator<Uint8Array> {
  yield* chunks;
}

export async function count(items: AsyncIterable<unknown>): Promise<number> {
  let total = 0;
  for await (const _ of items) total++;
  return total;
}

/** Protobuf-ES has no stream writer, so its frames are gathered into chunks as ours are. */
async function writeWithProtobufEs(traces: GraphExecutionTrace[], sink: WritableStream<Uint8Array>): Promise<void> {
  const writer = sink.getWriter();
  let frames: Uint8Array[] = [];
  let size = 0;
  for (const trace of traces) {
    const frame = sizeDelimitedEncode(schema, trace);
    frames.push(frame);
    size += frame.length;
    if (size < CHUNK_BYTES) continue;
    await writer.write(Buffer.concat(frames));
    [frames, size] = [[], 0];
  }
  await writer.write(Buffer.concat(frames));
}

export async function job(work: string, peer: string, path: string): Promise<Job> {
  const bytes = readFileSync(path);
  const chunks = chunksOf(bytes, CHUNK_BYTES);
  const frames = payloadsIn(path).length;
  const isOurs = peer === "tfproto";
  if (work === "read") {
    const read = (): AsyncIterable<unknown> =>
      isOurs
        ? readDelimitedStream(GraphExecutionTrace, arriving(chunks))
        : sizeDelimitedDecodeStream(schema, arriving(chunks));
    return async () => assert.equal(await count(read()), frames);
  }
  if (work === "write") {
    const traces = payloadsIn(path).map((payload) => GraphExecutionTrace.fromBinary(payload));
    return async () => {
      let size = 0;
      const sink = new WritableStream<Uint8Array>({
        write(chunk) {
          size += chunk.length;
        },
      });
      await (isOurs ? writeDelimitedStream(GraphExecutionTrace, traces, sink) : writeWithProtobufEs(traces, sink));
      assert.equal(size, bytes.length);
    };
  }
  const { decodeAll } = await loadCodec(peer, GraphExecutionTrace.typeName);
  if (decodeAll) return () => assert.equal(decodeAll(bytes), frames);
  return () => {
    let total = 0;
    const decoder = new DelimitedDecoder(GraphExecutionTrace, () => total++);
    for (const chunk of chunks) decoder.push(chunk);
    decoder.end();
    assert.equal(total, frames);
  };
}

export async function streams({ folder }: Settings): Promise<void> {
  const raceOn = (work: string, peers: string[]): Promise<Record<string, number>> =>
    race(
      Object.fromEntries(
        ["tfproto", ...peers].map((peer) => [peer, nodeJob("streams", work, peer, join(folder, INPUTS.traces.file))]),
      ),
    );
  const rows: string[][] = [];
  for (const [work, name] of [
    ["read", "`readDelimitedStream`"],
    ["write", "`writeDelimitedStream`"],
  ]) {
    const ms = await raceOn(work, ["Protobuf-ES"]);
    rows.push([
      name,
      time(ms.tfproto),
      "Protobuf-ES",
      time(ms["Protobuf-ES"]),
      atLeast(name, ms["Protobuf-ES"] / ms.tfproto, 4.5),
    ]);
  }
  const { tfproto, ...loops } = await raceOn("push", ["pbf", "protobufjs", "ts-proto"]);
  for (const [peer, ms] of Object.entries(loops))
    rows.push(["`DelimitedDecoder`", time(tfproto), `${peer}, a loop in memory`, time(ms), times(ms / tfproto)]);
  printTable("Streams of traces (ms)", ["Work", "tfproto", "Beside", "Its time", "Lead"], rows);
}
