import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Message } from "@bufbuild/protobuf";
import { BinaryReader } from "@bufbuild/protobuf/wire";
import { encodeLengthDelimited, type MessageClass } from "tfproto";
import { RecordDecoder } from "tfproto/tfrecord";
import { recordFile } from "../tests/support/records.js";

export const workFolder = fileURLToPath(new URL("../.cache/bench", import.meta.url));

export const INPUTS = {
  graph: { file: "graph.binpb", typeName: "tensorflow.GraphDef" },
  traces: { file: "traces.delimited", typeName: "tensorflow.GraphExecutionTrace" },
  "op metadata": { file: "op-metadata.delimited", typeName: "xla.OpMetadata" },
  tabular: { file: "examples-tabular.tfrecord", typeName: "tensorflow.Example" },
  embedding: { file: "examples-embedding.tfrecord", typeName: "tensorflow.Example" },
  events: { file: "events.tfevents", typeName: "tensorflow.Event" },
};

export async function classOf(typeName: string): Promise<MessageClass> {
  const [protoPackage, name] = typeName.split(".");
  return (await import(`tfproto/${protoPackage}`))[name];
}

/** Each message's bytes, as a `Buffer`: protobufjs is faster on one, and no candidate is slower. */
export function payloadsIn(path: string): Buffer[] {
  const bytes = readFileSync(path);
  const payloads: Uint8Array[] = [];
  if (path.endsWith(".binpb")) payloads.push(bytes);
  else if (path.endsWith(".delimited"))
    for (const reader = new BinaryReader(bytes); reader.pos < reader.len; ) payloads.push(reader.bytes());
  else new RecordDecoder((payload) => payloads.push(payload)).push(bytes);
  return payloads.map((payload) => Buffer.from(payload));
}

export function chunksOf(bytes: Uint8Array, size: number): Uint8Array[] {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) => bytes.subarray(i * size, (i + 1) * size));
}

let seed = 1;
function random(): number {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}

let textsMade = 0;

/** Ends in a number that no other text has. A quarter are not ASCII. */
function uniqueText(text: string): string {
  return `${random() < 0.25 ? "größe特" : ""}${text}_${(textsMade++).toString(36)}`;
}

function varyMap(map: object): object {
  const shuffled = Object.entries(map)
    .map((entry) => ({ entry, rank: random() }))
    .sort((a, b) => a.rank - b.rank);
  // An integer key must stay one. It is not a string on the wire.
  const varyKey = (key: string): string => (/^-?\d+$/.test(key) ? key : uniqueText(key));
  return Object.fromEntries(shuffled.map(({ entry: [key, item] }) => [varyKey(key), vary(item)]));
}

/** No string repeats, as a value or as a map's key, and each map has its own order. An empty string stays empty. */
function vary(value: unknown): unknown {
  if (typeof value === "string") return value && uniqueText(value);
  if (Array.isArray(value)) return value.map(vary);
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
  if (!("$typeName" in value || "case" in value)) return varyMap(value);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, key === "$typeName" || key === "case" ? item : vary(item)]),
  );
}

/** Writes a twin of each input that gives a cache or a key predictor no help. Returns their folder. */
export async function writeVariedInputs(folder: string): Promise<string> {
  const varied = join(workFolder, "varied");
  mkdirSync(varied, { recursive: true });
  for (const { file, typeName } of Object.values(INPUTS)) {
    const type = await classOf(typeName);
    const messages = payloadsIn(join(folder, file)).map((bytes) => vary(type.fromBinary(bytes)) as Message);
    const parts = messages.map((message) =>
      file.endsWith(".delimited") ? encodeLengthDelimited(type, message) : type.toBinary(message),
    );
    writeFileSync(
      join(varied, file),
      /\.(binpb|delimited)$/.test(file) ? Buffer.concat(parts) : await recordFile(parts),
    );
  }
  return varied;
}
