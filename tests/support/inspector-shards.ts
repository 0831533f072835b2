// Shards for the inspector's tests to open.
import { Example } from "tfproto/mini/tensorflow";
import { toExample } from "tfproto/tfrecord";
import { recordFile } from "./records.js";

export const exampleFile = (rows) => recordFile(rows.map((row) => Example.toBinary(toExample(row))));

/** Framed records of one size, each with its number as the feature `id`. */
export async function numberedRecords(count) {
  const file = await exampleFile(Array.from({ length: count }, (_, id) => ({ id: `n${id}`.padEnd(8) })));
  const size = file.length / count;
  return Array.from({ length: count }, (_, id) => file.subarray(id * size, (id + 1) * size));
}

export const withByteFlipped = (bytes, at) => bytes.map((byte, i) => (i === at ? byte ^ 0xff : byte));
