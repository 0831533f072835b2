// How much of our time goes to the engine and to memory, where no codec can save it.
import { join } from "node:path";
import { GraphDef } from "tfproto/mini/tensorflow";
import { INPUTS, payloadsIn } from "../inputs.js";
import { loadCodec } from "../peers.js";
import { type Candidate, type Job, nodeJob, race } from "../race.js";
import { printTable, time } from "../report.js";
import type { Settings } from "../settings.js";

/** Every 50th message or node is few enough to stay in the processor's cache. */
const STRIDE = 50;
const sampled = <Item>(items: Item[]): Item[] => items.filter((_, i) => i % STRIDE === 0);

export async function job(work: string, typeName: string, path: string): Promise<Job> {
  const payloads = payloadsIn(path);
  if (work === "allocate") return () => payloads.reduce((_, { length }) => new Uint8Array(length), new Uint8Array());

  const { decode, encode } = await loadCodec("tfproto", typeName);
  const sample =
    typeName === GraphDef.typeName
      ? [GraphDef.toBinary(GraphDef.create({ node: sampled(GraphDef.fromBinary(payloads[0]).node) }))]
      : sampled(payloads);
  const sizeOf = (parts: Uint8Array[]): number => parts.reduce((sum, { length }) => sum + length, 0);
  const repeats = Math.round(sizeOf(payloads) / sizeOf(sample));
  const messages = Array(repeats).fill(sample.map(decode)).flat();
  return () => messages.reduce((_, message) => encode(message));
}

/** With this much room for new objects, V8 seldom has to move one that is still in use. */
function withLargeNursery([node, ...args]: Candidate): Candidate {
  return [node, "--min-semi-space-size=256", "--max-semi-space-size=256", ...args];
}

export async function costs({ folder, only }: Settings): Promise<void> {
  const rows: string[][] = [];
  for (const [name, { file, typeName }] of Object.entries(INPUTS).filter(([name]) => only.test(name))) {
    const args = [typeName, join(folder, file)];
    const decoding = nodeJob("codec", "tfproto", "Decoding", ...args);
    const ms = await race({
      decoding,
      roomy: withLargeNursery(decoding),
      encoding: nodeJob("codec", "tfproto", "Encoding", ...args),
      cached: nodeJob("costs", "cached", ...args),
      allocating: nodeJob("costs", "allocate", ...args),
    });
    rows.push([name, ...Object.values(ms).map(time)]);
  }
  printTable(
    "Where the time goes (ms)",
    ["Input", "Decoding", "With 256 MB for new objects", "Encoding", "From the cache", "Allocating the results alone"],
    rows,
  );
}
