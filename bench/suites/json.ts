// Reading and writing the JSON text of each message of an input, one call a message.
import assert from "node:assert/strict";
import { join } from "node:path";
import { fromJsonString, type Message, toJsonString } from "@bufbuild/protobuf";
import { classOf, INPUTS, payloadsIn } from "../inputs.js";
import { printLeads, type Times } from "../leads.js";
import { schemaOf } from "../peers.js";
import { type Job, nodeJob, race } from "../race.js";
import type { Settings } from "../settings.js";

const CANDIDATES = ["tfproto", "Protobuf-ES"];
const TARGETS = { Reading: 1.8, Writing: 1.1 };

/** Both candidates read the same text, which is Protobuf-ES's. */
export async function job(candidate: string, direction: string, typeName: string, path: string): Promise<Job> {
  const [type, schema] = await Promise.all([classOf(typeName), schemaOf(typeName)]);
  const theirs = {
    fromJsonString: (text: string) => fromJsonString(schema, text),
    toJsonString: (message: Message) => toJsonString(schema, message),
  };
  const library = candidate === "tfproto" ? type : theirs;
  const [first] = payloadsIn(path).map((bytes) => type.fromBinary(bytes));
  assert.ok(type.equals(library.fromJsonString(library.toJsonString(first)), first), `${candidate} changes ${path}`);
  if (direction === "Writing") {
    const messages = payloadsIn(path).map((bytes) => type.fromBinary(bytes));
    // Counting its bytes makes the engine join a string's pieces, as any real use would.
    return () => messages.reduce((length, message) => length + Buffer.byteLength(library.toJsonString(message)), 0);
  }
  const texts = payloadsIn(path).map((bytes) => theirs.toJsonString(type.fromBinary(bytes)));
  return () => texts.reduce<unknown>((_, text) => library.fromJsonString(text), undefined);
}

export async function json({ folder, only }: Settings): Promise<void> {
  for (const [direction, mean] of Object.entries(TARGETS)) {
    const results: [string, Times][] = [];
    for (const [name, { file, typeName }] of Object.entries(INPUTS).filter(([name]) => only.test(name))) {
      const jobs = CANDIDATES.map((who) => [who, nodeJob("json", who, direction, typeName, join(folder, file))]);
      results.push([name, await race(Object.fromEntries(jobs), 9)]);
    }
    const lead = { title: "Over Protobuf-ES", ratio: (ms: Times) => ms["Protobuf-ES"] / ms.tfproto, mean };
    printLeads(`${direction} JSON`, results, [lead]);
  }
}
