import { createInflater } from "#zlib";
import { type Compression, inflateInput, peek } from "../io/inflate.js";
import { type Input, openInput } from "../io/input.js";
import type { ByteSource } from "../io/source.js";
import { detectCompression, HEADER_BYTES, startsWithRecord } from "../tfrecord/layout.js";
import type { DecodeError } from "../wire/errors.js";

/** Room for deflate's largest code tables, and a record's header after them. */
const TRIAL_BYTES = 1024;

/** Two bytes of any file can look like zlib's header. Only record files use zlib, so this looks for a record inside. */
async function inflatesToRecords(head: Uint8Array): Promise<boolean> {
  const inflater = createInflater("zlib");
  const [start] = (await inflater.push(head)).output;
  const isWhole = await inflater.end();
  return start ? startsWithRecord(start) : isWhole;
}

/** Opens a file of unknown kind, and inflates it if it is compressed. */
export async function openAnything(
  source: ByteSource,
  signal: AbortSignal | undefined,
  onDamage?: (error: DecodeError) => void,
): Promise<{ input: Input; compression: Compression }> {
  const input = openInput(source);
  let compression = detectCompression(await peek(input, HEADER_BYTES, signal));
  if (compression === "zlib" && !(await inflatesToRecords(await peek(input, TRIAL_BYTES, signal))))
    compression = "none";
  return { input: inflateInput(input, compression, onDamage), compression };
}
