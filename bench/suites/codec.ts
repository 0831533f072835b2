// Decoding and encoding each message of an input, one call a message.
import assert from "node:assert/strict";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fromBinary, toJson } from "@bufbuild/protobuf";
import { INPUTS, payloadsIn, writeVariedInputs } from "../inputs.js";
import { buildLastRelease, LAST_RELEASE } from "../last-release.js";
import { type Lead, printLeads, type Times } from "../leads.js";
import { loadCodec, PEERS, schemaOf } from "../peers.js";
import { type Job, nodeJob, pythonJob, race } from "../race.js";
import type { Settings } from "../settings.js";

export async function job(peer: string, direction: string, typeName: string, path: string): Promise<Job> {
  const { decode, encode, load = decode } = await loadCodec(peer, typeName);
  const payloads = payloadsIn(path);
  const [items, step] = direction === "Decoding" ? [payloads, decode] : [payloads.map((bytes) => load(bytes)), encode];
  return () => {
    let result: unknown;
    for (const item of items) result = step(item as Uint8Array);
    return result;
  };
}

function asPbfKeeps(_: string, value: unknown): unknown {
  if (typeof value === "string" && /^-?\d+$/.test(value)) return Number(Number(value).toPrecision(12)) || undefined;
  return value || undefined;
}

/** Checks, through Protobuf-ES, that a round trip keeps the values. pbf is excused what it is known to lose. */
async function check(candidates: string[], typeName: string, path: string): Promise<void> {
  const schema = await schemaOf(typeName);
  const payloads = payloadsIn(path).filter((_, i) => i % 7 === 0);
  for (const candidate of candidates) {
    const { decode, encode, load = decode } = await loadCodec(candidate, typeName);
    const replacer = candidate === "pbf" ? asPbfKeeps : undefined;
    const valuesIn = (bytes: Uint8Array): unknown =>
      JSON.parse(JSON.stringify(toJson(schema, fromBinary(schema, bytes)), replacer));
    for (const bytes of payloads) {
      const again = encode(load(bytes));
      assert.ok(
        bytes.equals(again) || isDeepStrictEqual(valuesIn(again), valuesIn(bytes)),
        `${candidate} changes ${path}`,
      );
    }
  }
}

const overFastest: Lead = {
  title: "Over the fastest JavaScript peer",
  ratio: (ms) => Math.min(...PEERS.map((peer) => ms[peer])) / ms.tfproto,
};
const overRelease: Lead = { title: `Over ${LAST_RELEASE}`, ratio: (ms) => ms[LAST_RELEASE] / ms.tfproto };
const overProtobufEs: Lead[] = [
  { title: "Over Protobuf-ES", ratio: (ms) => ms["Protobuf-ES"] / ms.tfproto, each: 2 },
  { title: "fromSchema over Protobuf-ES", ratio: (ms) => ms["Protobuf-ES"] / ms.fromSchema, each: 1 },
];

/** Races the candidates on each input, and prints a table for each direction in `leads`. */
async function compare(
  subtitle: string,
  candidates: string[],
  leads: Record<"Decoding" | "Encoding", Lead[]>,
  { folder, python, only }: Settings,
): Promise<void> {
  await buildLastRelease();
  const inputs = Object.entries(INPUTS).filter(([name]) => only.test(name));
  for (const [, { file, typeName }] of inputs) await check(candidates, typeName, join(folder, file));
  for (const [direction, columns] of Object.entries(leads)) {
    const results: [string, Times][] = [];
    for (const [name, { file, typeName }] of inputs) {
      const args = [direction, typeName, join(folder, file)];
      const ms = await race({
        ...Object.fromEntries(candidates.map((candidate) => [candidate, nodeJob("codec", candidate, ...args)])),
        ...(python && { "upb (Python)": pythonJob(python, "codec", ...args) }),
      });
      results.push([name, ms]);
    }
    printLeads(`${direction}${subtitle}`, results, columns);
  }
}

export function codec(settings: Settings): Promise<void> {
  const leads = {
    Decoding: [{ ...overFastest, each: 1.1, mean: 1.5 }, overRelease, ...overProtobufEs],
    Encoding: [{ ...overFastest, each: 1, mean: 1.75 }, overRelease, ...overProtobufEs],
  };
  return compare("", ["tfproto", LAST_RELEASE, "fromSchema", ...PEERS], leads, settings);
}

export async function varied(settings: Settings): Promise<void> {
  const leads = { Decoding: [{ ...overFastest, mean: 1 }, overRelease], Encoding: [overFastest, overRelease] };
  const folder = await writeVariedInputs(settings.folder);
  return compare(" when no string repeats", ["tfproto", LAST_RELEASE, ...PEERS], leads, { ...settings, folder });
}
