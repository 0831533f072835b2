import { Example } from "tfproto/mini/tensorflow";
import { RecordWriter, toExample } from "tfproto/tfrecord";
import { memorySink } from "./helpers.js";

export async function recordFile(payloads, options = {}) {
  const out = memorySink();
  const writer = new RecordWriter(out.sink, options);
  for (const payload of payloads) await writer.write(payload);
  await writer.close();
  return out.bytes();
}

/** A record file of plain objects as Examples. Bytes among them are written as they are. */
export const exampleFile = (rows) =>
  recordFile(rows.map((row) => (row instanceof Uint8Array ? row : Example.toBinary(toExample(row)))));
