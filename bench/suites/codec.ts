// Decoding and encoding each message of an input, one call a message.
import assert from "node:assert/strict";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fromBinary, toJson } from "@bufbuild/protobuf";
import { classOf, INPUTS, payloadsIn, writeVariedInputs } from "../inputs.js";
import { loadCodec, PEERS } from "../peers.js";
import { type Job, nodeJob, pythonJob, race } from "../race.js";
import { atLeast, printTable, time, times } from "../report.js";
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

/** Checks, through Protobuf-ES, that a round trip keeps the values. pbf is excused what it is known to lose. */
async function check(peer: string, typeName: string, path: string): Promise<void> {
  const { schema } = await classOf(typeName);
  const { decode, encode, load = decode } = await loadCodec(peer, typeName);
  const asPbfKeeps = (_: string, value: unknown): unknown => {
    if (typeof value === "string" && /^-?\d+$/.test(value)) return Number(Number(value).toPrecision(12)) || undefined;
    return value || undefined;
  };
  const valuesIn = (bytes: Uint8Array): unknown =>
    JSON.parse(JSON.stringify(toJson(schema, fromBinary(schema, bytes)), peer === "pbf" ? asPbfKeeps : undefined));
  for (const bytes of payloadsIn(path).filter((_, i) => i % 7 === 0)) {
    assert.ok(isDeepStrictEqual(valuesIn(encode(load(bytes))), valuesIn(bytes)), `${peer} changes ${path}`);
  }
}

async function compare(title: string, folder: string, { python, only }: Settings, hasTargets: boolean): Promise<void> {
  const inputs = Object.entries(INPUTS).filter(([name]) => only.test(name));
  const peers = ["tfproto", ...PEERS];
  for (const [, { file, typeName }] of inputs)
    for (const peer of peers) await check(peer, typeName, join(folder, file));
  const judge = (what: string, ratio: number, target: number): string =>
    hasTargets ? atLeast(what, ratio, target) : times(ratio);

  for (const [direction, target] of [
    ["Decoding", 1.1],
    ["Encoding", 1],
  ] as const) {
    const rows: string[][] = [];
    let product = 1;
    for (const [name, { file, typeName }] of inputs) {
      const args = [direction, typeName, join(folder, file)];
      const ms = await race({
        ...Object.fromEntries(peers.map((peer) => [peer, nodeJob("codec", peer, ...args)])),
        ...(python && { upb: pythonJob(python, "codec", ...args) }),
      });
      const lead = Math.min(...PEERS.map((peer) => ms[peer])) / ms.tfproto;
      product *= lead;
      const leads = [
        judge(`${direction} ${name}`, lead, target),
        judge(`${direction} ${name} beside Protobuf-ES`, ms["Protobuf-ES"] / ms.tfproto, 2),
      ];
      rows.push([name, ...[...peers, "upb"].map((peer) => time(ms[peer])), ...leads]);
    }
    rows.push([
      "geometric mean",
      ...peers.map(() => ""),
      "",
      judge(`${direction}, mean`, product ** (1 / inputs.length), 1.75),
      "",
    ]);
    printTable(
      `${direction}${title} (ms)`,
      ["Input", ...peers, "upb (Python)", "Over the fastest JavaScript peer", "Over Protobuf-ES"],
      rows,
    );
  }
}

export function codec(settings: Settings): Promise<void> {
  return compare("", settings.folder, settings, true);
}

export async function varied(settings: Settings): Promise<void> {
  return compare(", varied inputs", await writeVariedInputs(settings.folder), settings, false);
}
