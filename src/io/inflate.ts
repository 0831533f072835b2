import { createInflater } from "#zlib";
import { DecodeError, type DecodeErrorCode, describe, locate } from "../wire/errors.js";
import { type Framing, rawChunks } from "./framing.js";
import { Input, openInput, readAllBytes, type SourceOptions } from "./input.js";
import type { ByteSource } from "./source.js";
import type { Inflater, ZlibFormat } from "./zlib.js";

/** What wraps a whole file. */
export type Compression = "none" | "gzip" | "zlib";

export function checkCompression(compression: Compression): Compression {
  if (["none", "gzip", "zlib"].includes(compression)) return compression;
  throw new TypeError(`compression must be "none", "gzip" or "zlib", got ${describe(compression)}`);
}

/** Shows the next `size` bytes, or all that remain, without taking them. The view is valid until the next read. */
export async function peek(input: Input, size: number, signal?: AbortSignal): Promise<Uint8Array> {
  const view: Framing<Uint8Array>["last"] = ({ bytes, pos, end }) => bytes.subarray(pos, Math.min(end, pos + size));
  const next: Framing<Uint8Array>["next"] = (buffer) => (buffer.has(size) ? view(buffer) : undefined);
  return (await input.read({ next, last: view }, signal)).value as Uint8Array;
}

export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b && (head[2] ?? 8) === 8;
}

/** Deflate expands at most 1,032 times, so a slice of this size gives at most 17 MB. */
const SLICE_BYTES = 1 << 14;
const TRAILER_BYTES = 8;

function* slices(chunk: Uint8Array): Generator<Uint8Array> {
  // An inflater drops the output of the call that fails. The last bytes go alone, so a bad trailer costs no data.
  const cut = Math.max(chunk.length - TRAILER_BYTES, 0);
  for (let at = 0; at < cut; at += SLICE_BYTES) yield chunk.subarray(at, Math.min(at + SLICE_BYTES, cut));
  yield chunk.subarray(cut);
}

/** Inflates every stream or member in the input. Zero bytes may pad them. */
async function* inflate(
  input: Input,
  format: ZlibFormat,
  fail: (code: DecodeErrorCode, detail: string) => void,
): AsyncGenerator<Uint8Array> {
  let inflater: Inflater | undefined;
  let isFirst = true;
  try {
    for (let read = await input.read(rawChunks); !read.done; read = await input.read(rawChunks)) {
      for (let bytes of slices(read.value)) {
        while (bytes.length > 0) {
          if (!inflater && !isFirst) {
            const start = bytes.findIndex((byte) => byte !== 0);
            if (start < 0) break;
            bytes = bytes.subarray(start);
          }
          isFirst = false;
          inflater ??= createInflater(format);
          const { output, unused, damage } = await inflater.push(bytes);
          yield* output;
          if (damage) return fail("bad-checksum", `the ${format} stream is damaged (${damage})`);
          if (unused === 0) break;
          await inflater.end();
          inflater = undefined;
          bytes = bytes.subarray(bytes.length - unused);
        }
      }
    }
    const isWhole = (await inflater?.end()) ?? true;
    inflater = undefined;
    if (!isWhole) fail("truncated", `the ${format} stream is cut short`);
  } finally {
    await inflater?.end();
  }
}

/**
 * The inflated bytes of `input`. Offsets count those bytes. A damaged stream raises its error after
 * all that could be inflated; with `onDamage`, it reports there and ends.
 */
export function inflateInput(input: Input, compression: Compression, onDamage?: (error: DecodeError) => void): Input {
  if (compression === "none") return input;
  const chunks = inflate(input, compression, (code, detail) => {
    const { offset, index } = inflated.buffer;
    const error = new DecodeError(code, offset, detail, { index, file: input.file });
    if (!onDamage) throw error;
    onDamage(error);
  });
  const release = async (): Promise<void> => {
    await input.close();
    await chunks.return(undefined);
  };
  const next = async (): Promise<IteratorResult<Uint8Array>> => {
    const result = await chunks.next();
    // A damaged stream ends before its source does.
    if (result.done) await release();
    return result;
  };
  const inflated: Input = new Input({ next, cancel: release }, input.file);
  return inflated;
}

/** Opens a source that may be gzipped. No message starts with gzip's first byte, whose wire type is invalid. */
export async function openMaybeGzipped(source: ByteSource, signal?: AbortSignal): Promise<Input> {
  const input = openInput(source);
  const gzipped = (await peek(input, 1, signal))[0] === 0x1f && isGzip(await peek(input, 3, signal));
  return inflateInput(input, gzipped ? "gzip" : "none");
}

/** Gives `parse` the whole of a source that may be gzipped. A `DecodeError` from it gets the file's name. */
export async function parseWhole<Result>(
  source: ByteSource,
  options: SourceOptions | undefined,
  parse: (bytes: Uint8Array) => Result | Promise<Result>,
): Promise<Result> {
  const input = await openMaybeGzipped(source, options?.signal);
  const bytes = await readAllBytes(input, options);
  try {
    return await parse(bytes);
  } catch (error) {
    throw locate(error, { file: input.file });
  }
}
