// What a checkpoint's index says: the header under the empty key, and an entry for each tensor and each slice.
import {
  BundleEntryProto,
  BundleHeaderProto,
  BundleHeaderProto_Endianness,
} from "../gen/tensorflow/core/protobuf/tensor_bundle_decode.js";
import { openInput, readAllBytes } from "../io/input.js";
import { openRanges } from "../io/range.js";
import { type ByteSource, nameOf } from "../io/source.js";
import { malformed } from "../tensor/stored.js";
import { checkLimit } from "../wire/bytes.js";
import { DecodeError, locate, NO_OFFSET } from "../wire/errors.js";
import { type Row, readTable, type Spend } from "./table.js";

export interface BundleIndex {
  readonly shardCount: number;
  readonly isBigEndian: boolean;
  /** By TensorFlow's key, in the index's order. */
  readonly tensors: Map<string, BundleEntryProto>;
  /** By the key as a `Row` spells it. */
  readonly slices: Map<string, BundleEntryProto>;
}

/** Options for reading a checkpoint's index. */
export interface IndexOptions {
  /** The most memory that the index may take once it is decoded. A tensor counts about 2 kB. Default: 1 GiB. */
  maxIndexBytes?: number | undefined;
  /** Stops the opening, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

const FORMAT_VERSION = 1;
/** The old format's header starts with a message in field 1, where a bundle's has a number. */
const OLD_HEADER_TAG = 0x0a;

/** A key may start with U+FEFF, which is then part of it. */
const keyDecoder = /*@__PURE__*/ new TextDecoder("utf-8", { ignoreBOM: true });

export function maxIndexBytesOf(options: IndexOptions | undefined): number {
  return checkLimit("maxIndexBytes", options?.maxIndexBytes ?? 2 ** 30);
}

export function oldFormatError(file?: string): DecodeError {
  const detail =
    "this checkpoint is in TensorFlow's old single-file format (V1), which is not supported; load it in TensorFlow and save it again";
  return new DecodeError("malformed", NO_OFFSET, detail, { file });
}

function budgetOf(maxBytes: number): Spend {
  let spent = 0;
  return (bytes) => {
    spent += bytes;
    if (spent <= maxBytes) return;
    const detail = `the index takes at least ${spent} bytes, which exceeds maxIndexBytes (${maxBytes})`;
    throw new DecodeError("too-large", NO_OFFSET, detail);
  };
}

function readHeader(row: Row | undefined): BundleHeaderProto {
  if (row?.key !== "") throw malformed("the table has no header, so it is not a checkpoint's index");
  if (row.value[0] === OLD_HEADER_TAG) throw oldFormatError();
  const header = BundleHeaderProto.fromBinary(row.value);
  const { minConsumer = 0, badConsumers = [] } = header.version ?? {};
  if (minConsumer > FORMAT_VERSION || badConsumers.includes(FORMAT_VERSION)) {
    throw malformed(`the checkpoint needs a reader for a later version of the format than ${FORMAT_VERSION}`);
  }
  return header;
}

function indexOf([first, ...rows]: Row[]): BundleIndex {
  const { numShards, endianness } = readHeader(first);
  const tensors = new Map<string, BundleEntryProto>();
  const slices = new Map<string, BundleEntryProto>();
  for (const row of rows) {
    const isSlice = row.key.startsWith("\0");
    const key = isSlice ? row.key : keyDecoder.decode(Uint8Array.from(row.key, (char) => char.charCodeAt(0)));
    const entries = isSlice ? slices : tensors;
    if (entries.has(key)) throw malformed(`the index has the key ${JSON.stringify(key)} twice`);
    entries.set(key, BundleEntryProto.fromBinary(row.value));
  }
  return { shardCount: numShards, isBigEndian: endianness === BundleHeaderProto_Endianness.BIG, tensors, slices };
}

export async function readIndex(source: ByteSource, options?: IndexOptions): Promise<BundleIndex> {
  const spend = budgetOf(maxIndexBytesOf(options));
  try {
    const { size, read } = await openRanges(source, options);
    spend(size ?? 0);
    const bytes = size === undefined ? await readAllBytes(openInput(source), options) : await read(0, size);
    return indexOf(await readTable(bytes, spend));
  } catch (error) {
    throw locate(error, { file: nameOf(source) });
  }
}
