import { createInflater } from "#zlib";
import { rawChunks } from "../io/framing.js";
import { Input, openInput } from "../io/input.js";
import type { ByteSource } from "../io/source.js";
import { type Compression, inflateInput, peek } from "../io/zlib/inflate.js";
import { detectCompression, HEADER_BYTES, startsWithRecord } from "../tfrecord/layout.js";
import { DecodeError } from "../wire/errors.js";

/** Room for deflate's largest code tables, and a record's header after them. */
const TRIAL_BYTES = 1024;

/** Two bytes of any file can look like zlib's header. Only record files use zlib, so this looks for a record inside. */
async function inflatesToRecords(head: Uint8Array): Promise<boolean> {
  const inflater = createInflater("zlib");
  const [start] = (await inflater.push(head)).output;
  const isWhole = (await inflater.end()) === "whole";
  return start ? startsWithRecord(start) : isWhole;
}

/** A file of unknown kind, inflated if it is compressed. */
export interface OpenedFile {
  readonly compression: Compression;
  /** Ends quietly where a compressed stream is damaged, so that looking ahead loses nothing before that. */
  readonly ahead: Input;
  /** The same bytes, and then the damage as an error. */
  readonly input: Input;
  /** The damage, once `ahead` has come to it. */
  damage?: DecodeError;
}

export async function openAnything(
  source: ByteSource,
  signal?: AbortSignal,
  onDamage?: (error: DecodeError) => void,
): Promise<OpenedFile> {
  const raw = openInput(source);
  let compression = detectCompression(await peek(raw, HEADER_BYTES, signal));
  if (compression === "zlib" && !(await inflatesToRecords(await peek(raw, TRIAL_BYTES, signal)))) compression = "none";
  if (compression === "none") return { compression, ahead: raw, input: raw };

  const ahead = inflateInput(raw, compression, (error) => {
    file.damage = error;
    onDamage?.(error);
  });
  const next = async (): Promise<IteratorResult<Uint8Array>> => {
    const read = await ahead.read(rawChunks);
    if (!read.done || !file.damage) return read;
    const { offset, index } = file.input.buffer;
    throw new DecodeError(file.damage.code, offset, file.damage.detail, { index });
  };
  const file: OpenedFile = { compression, ahead, input: new Input({ next, cancel: () => ahead.close() }, raw.file) };
  return file;
}
