import { createInflater } from "#zlib";
import { DecodeError, type DecodeErrorCode, describe, locate } from "../../wire/errors.js";
import { chunksUpTo, type Framing } from "../framing.js";
import { Input, openInput, readAllBytes, type SourceOptions } from "../input.js";
import { refuseLfsPointer } from "../lfs-pointer.js";
import type { ByteSource } from "../source.js";
import { type Ending, type Inflated, type Inflater, outputSize, type ZlibFormat } from "./contract.js";
import { mayStartStream } from "./members.js";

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

/** Two bytes say little: one pair in 500 passes. */
export function isZlib(head: Uint8Array): boolean {
  return mayStartStream("zlib", head[0]) && ((head[0] << 8) | head[1]) % 31 === 0;
}

/** Pieces are sized to give about this much: enough that handing one to another thread costs little. */
const TARGET_OUTPUT_BYTES = 1 << 19;
/** Deflate expands at most 1,032 times, so no piece gives more than 68 MB. */
const MAX_PIECE_BYTES = 1 << 16;
const FIRST_PIECE_BYTES = 1 << 12;

/** Gives a function that inflates the next piece of the input, or gives undefined at its end. */
function pieceInflater(input: Input, inflater: Inflater): () => Promise<Inflated | undefined> {
  let pieceBytes = FIRST_PIECE_BYTES;
  return async () => {
    const { done, value: piece } = await input.read(chunksUpTo(pieceBytes));
    if (done) return undefined;
    const inflated = await inflater.push(piece);
    const expansion = outputSize(inflated) / piece.length;
    pieceBytes = Math.min(MAX_PIECE_BYTES, 2 * pieceBytes, Math.ceil(TARGET_OUTPUT_BYTES / expansion));
    return inflated;
  };
}

function describeStrayBytes(format: ZlibFormat, hasHeader: boolean): string {
  return hasHeader ? `the ${format} stream is followed by bytes that are not ${format}` : `the input is not ${format}`;
}

function describeDamage(format: ZlibFormat, damage: Error, hasHeader: boolean): string {
  if (damage.message === "incorrect header check") return describeStrayBytes(format, hasHeader);
  return `the ${format} stream is damaged (${damage.message})`;
}

/** Yields the inflated bytes. Each piece is inflated while the reader works on the one before. */
async function* inflate(
  input: Input,
  format: ZlibFormat,
  fail: (code: DecodeErrorCode, detail: string, cause?: Error) => void,
): AsyncGenerator<Uint8Array> {
  // An empty file is an empty stream, as it is to TensorFlow.
  const head = await peek(input, 2);
  if (head.length === 0) return;
  const hasHeader = format === "gzip" ? isGzip(head) : isZlib(head);
  const inflater = createInflater(format, input.buffer.offset === 0 ? input.source : undefined);
  const inflateNext = pieceInflater(input, inflater);
  let ahead = inflateNext();
  let ending: Ending;
  try {
    for (let inflated = await ahead; inflated; inflated = await ahead) {
      const { output, damage } = inflated;
      if (!damage) ahead = inflateNext();
      // Its failure is reported in its turn.
      ahead.catch(() => {});
      yield* output;
      if (damage) return fail("bad-checksum", describeDamage(format, damage, hasHeader), damage);
    }
  } finally {
    await ahead.catch(() => {});
    ending = await inflater.end();
  }
  if (ending === "cut") fail("truncated", `the ${format} stream is cut short`);
  if (ending === "stray-byte") fail("bad-checksum", describeStrayBytes(format, hasHeader));
}

/**
 * The inflated bytes of `input`. Offsets count those bytes. A damaged stream raises its error after
 * all that could be inflated; with `onDamage`, it reports there and ends.
 */
export function inflateInput(input: Input, compression: Compression, onDamage?: (error: DecodeError) => void): Input {
  if (compression === "none") return input;
  const chunks = inflate(input, compression, (code, detail, cause) => {
    const { offset, index } = inflated.buffer;
    const error = new DecodeError(code, offset, detail, { index, file: input.file, cause });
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
  await refuseLfsPointer(input, signal);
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
