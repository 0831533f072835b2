import { RecordWriter } from "tfproto/tfrecord";
import { memorySink } from "./helpers.js";

export async function recordFile(payloads, options = {}) {
  const out = memorySink();
  const writer = new RecordWriter(out.sink, options);
  for (const payload of payloads) await writer.write(payload);
  await writer.close();
  return out.bytes();
}
