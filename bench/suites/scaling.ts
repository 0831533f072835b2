// Ten times the input must take about ten times as long, and a stream's memory must not grow with it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { encodeLengthDelimited, readDelimitedStream } from "tfproto";
import { FunctionDef, GraphDef, GraphExecutionTrace } from "tfproto/mini/tensorflow";
import { chunksOf, INPUTS } from "../inputs.js";
import { peakMegabytes } from "../measure.js";
import { loadCodec } from "../peers.js";
import { type Job, nodeJob, race } from "../race.js";
import { atMost, printTable, time, times } from "../report.js";
import type { Settings } from "../settings.js";
import { count } from "./streams.js";

const repeated = (path: string, copies: number): Buffer => Buffer.concat(Array(copies).fill(readFileSync(path)));

const WORK: Record<string, (folder: string, scale: number) => Job | Promise<Job>> = {
  "More frames"(folder, scale) {
    const chunks = chunksOf(repeated(join(folder, INPUTS.traces.file), scale), 1 << 16);
    return () => count(readDelimitedStream(GraphExecutionTrace, chunks));
  },
  "A larger graph, decoded"(folder, scale) {
    const bytes = repeated(join(folder, INPUTS.graph.file), 3 * scale);
    return () => GraphDef.fromBinary(bytes);
  },
  "A larger graph, encoded"(folder, scale) {
    const graph = GraphDef.fromBinary(repeated(join(folder, INPUTS.graph.file), 3 * scale));
    return () => GraphDef.toBinary(graph);
  },
  async "For comparison, a larger graph, encoded by pbf"(folder, scale) {
    const { decode, encode, load = decode } = await loadCodec("pbf", GraphDef.typeName);
    const graph = load(repeated(join(folder, INPUTS.graph.file), 3 * scale));
    return () => encode(graph);
  },
  "A larger frame, in 64 KiB chunks"(_, scale) {
    const trace = GraphExecutionTrace.create({ tensorProto: { tensorContent: new Uint8Array(scale * 40e6).fill(1) } });
    const chunks = chunksOf(encodeLengthDelimited(GraphExecutionTrace, trace), 1 << 16);
    return () => count(readDelimitedStream(GraphExecutionTrace, chunks));
  },
  "A larger map, decoded and encoded"(_, scale) {
    const ret = Object.fromEntries(Array.from({ length: scale * 50_000 }, (_, i) => [`output_${i}`, `node_${i}:0`]));
    const bytes = FunctionDef.toBinary(FunctionDef.create({ ret }));
    return () => FunctionDef.toBinary(FunctionDef.fromBinary(bytes));
  },
  "For comparison, a larger plain object, filled and listed"(_, scale) {
    return () => {
      const plain: Record<string, string> = {};
      for (let i = 0; i < scale * 50_000; i++) plain[`output_${i}`] = `node_${i}:0`;
      return Object.keys(plain).map((key) => plain[key]);
    };
  },
  "Smaller chunks: 100 bytes, not 1,000"(folder, scale) {
    const chunks = chunksOf(repeated(join(folder, INPUTS.traces.file), 1), 1000 / scale);
    return () => count(readDelimitedStream(GraphExecutionTrace, chunks));
  },
};

export function job(work: string, folder: string, scale: string): Job | Promise<Job> {
  return WORK[work](folder, Number(scale));
}

function streamPeak(path: string, copies: number): number {
  const script = `
    import { createReadStream } from "node:fs";
    import { readDelimitedStream } from "tfproto";
    import { GraphExecutionTrace } from "tfproto/mini/tensorflow";
    async function* chunks() { for (let i = 0; i < ${copies}; i++) yield* createReadStream(${JSON.stringify(path)}); }
    for await (const _ of readDelimitedStream(GraphExecutionTrace, chunks()));`;
  return peakMegabytes(["--input-type=module", "-e", script]);
}

export async function scaling({ folder }: Settings): Promise<void> {
  const rows: string[][] = [];
  for (const work of Object.keys(WORK)) {
    const { small, large } = await race(
      { small: nodeJob("scaling", work, folder, "1"), large: nodeJob("scaling", work, folder, "10") },
      5,
    );
    const growth = work.startsWith("For comparison") ? times(large / small) : atMost(work, large / small, 12);
    rows.push([work, `${time(small)} ms`, `${time(large)} ms`, growth]);
  }
  const [small, large] = [30, 300].map((copies) => streamPeak(join(folder, INPUTS.traces.file), copies));
  rows.push([
    "Peak memory of a stream: 100 MB, then 1 GB",
    `${small.toFixed(0)} MB`,
    `${large.toFixed(0)} MB`,
    times(large / small),
  ]);
  printTable("Ten times the input", ["Work", "Once", "Ten times", "Growth"], rows);
}
