import { readMessageFile, writeMessageFile } from "tfproto/convert";
import { collect, memorySink, utf8 } from "./helpers.js";

/** All the messages of some bytes, or of some text. */
export const readAll = (type, source, options) =>
  collect(readMessageFile(type, typeof source === "string" ? utf8(source) : source, options));

export async function messageFile(type, messages, options) {
  const out = memorySink();
  await writeMessageFile(type, messages, out.sink, options);
  return out.bytes();
}
