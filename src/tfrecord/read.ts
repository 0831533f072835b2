import type { Message } from "@bufbuild/protobuf";
import { ChunkBuffer } from "../io/chunk-buffer.js";
import { readEach } from "../io/file-list.js";
import type { Framing } from "../io/framing.js";
import { type Input, openInput, type SourceOptions } from "../io/input.js";
import { iterateLater } from "../io/iterate-later.js";
import { refuseLfsPointer } from "../io/lfs-pointer.js";
import { PushDecoder } from "../io/push-decoder.js";
import type { ByteSource } from "../io/source.js";
import { warn } from "../io/warning.js";
import { type Compression, checkCompression, inflateInput, peek } from "../io/zlib/inflate.js";
import type { DecodeOptions } from "../message/binary.js";
import type { DecodeClass } from "../message/decode-class.js";
import { checkLimit } from "../wire/bytes.js";
import type { DecodeError } from "../wire/errors.js";
import { copyPayload, decodePayload, type RecordOptions, records, type TakePayload } from "./find-records.js";
import { detectCompression, HEADER_BYTES } from "./layout.js";
import { holdRecord, type ShuffleOptions, takeShuffled } from "./shuffle-buffer.js";

/** Options for reading a TFRecord file. */
export interface ReadRecordsOptions extends RecordOptions, SourceOptions {
  /** Forces a compression. By default it is told from the content. Offsets count inflated bytes. */
  compression?: Compression | undefined;
}

/** Reads a record file of any compression through a framing. */
export function readFramed<Item>(
  source: ByteSource | Input,
  options: ReadRecordsOptions | undefined,
  makeFraming: (file: string | undefined) => Framing<Item>,
  onDamage?: (error: DecodeError) => void,
): AsyncIterableIterator<Item> {
  const warnOfDamage = ({ code: reason, message, file, offset }: DecodeError): void =>
    warn(options, { code: "skipped-bytes", message: `${message}; nothing after it can be read`, file, offset, reason });
  return iterateLater(() => {
    const forced = options?.compression === undefined ? undefined : checkCompression(options.compression);
    const input = openInput(source);
    const framing = makeFraming(input.file);
    const inflated = async (): Promise<[Input, Framing<Item>]> => {
      await refuseLfsPointer(input, options?.signal);
      const compression = forced ?? detectCompression(await peek(input, HEADER_BYTES, options?.signal));
      return [inflateInput(input, compression, onDamage ?? (options?.recover ? warnOfDamage : undefined)), framing];
    };
    return [input, inflated()];
  }, options?.signal);
}

/**
 * One record file, or an array of them, which are read in turn. An array that holds only `Uint8Array`s is the chunks
 * of one file; to pass several files as bytes, give each as `{ name, source }`.
 */
export type RecordSource = ByteSource | readonly ByteSource[];

/** Yields an item for each payload of each file in turn. `takeIn` is called with a file's name as it is opened. */
export function readInOrder<Item>(
  source: RecordSource,
  options: ReadRecordsOptions | undefined,
  takeIn: (file: string | undefined) => TakePayload<Item>,
): AsyncIterableIterator<Item> {
  return readEach(source, (one) => readFramed(one, options, (file) => records(options, file, takeIn(file))));
}

/** Yields what `take` makes of each payload, across files and shuffled if asked. */
export function readPayloads<Item>(
  source: RecordSource,
  options: (ReadRecordsOptions & ShuffleOptions) | undefined,
  take: TakePayload<Item>,
): AsyncIterableIterator<Item> {
  if (!options?.shuffle) return readInOrder(source, options, () => take);
  return takeShuffled(readInOrder(source, options, holdRecord), options.shuffle, take, options.signal);
}

/** Yields each record's payload, from plain, gzip or zlib files. Every record before a fault comes before the error. */
export function readRecords(
  source: RecordSource,
  options?: ReadRecordsOptions & ShuffleOptions,
): AsyncIterableIterator<Uint8Array> {
  return readPayloads(source, options, copyPayload);
}

/** Like `readRecords`, and decodes each payload. */
export function readMessages<Shape extends Message>(
  type: DecodeClass<Shape>,
  source: RecordSource,
  options?: ReadRecordsOptions & ShuffleOptions & DecodeOptions,
): AsyncIterableIterator<Shape> {
  return readPayloads(source, options, decodePayload(type, options));
}

/** Options for a `RecordDecoder`. */
export interface RecordDecoderOptions extends RecordOptions {
  /** Where in the file the first pushed byte lies: an earlier decoder's `offset`. Default: 0. */
  offset?: number | undefined;
  /** The file's name, for errors. */
  file?: string | undefined;
}

/** Cuts records out of uncompressed chunks that the caller pushes. After an error, every call throws it. */
export class RecordDecoder {
  readonly #buffer: ChunkBuffer;
  readonly #decoder: PushDecoder<Uint8Array>;

  constructor(onRecord: (payload: Uint8Array) => void, options?: RecordDecoderOptions) {
    this.#buffer = new ChunkBuffer({ offset: checkLimit("offset", options?.offset ?? 0, Number.MAX_SAFE_INTEGER) });
    this.#decoder = new PushDecoder(
      this.#buffer,
      records(options, options?.file, copyPayload),
      onRecord,
      options?.file,
    );
  }

  /** How far whole records have been read. A new decoder can start here when the file has grown. */
  get offset(): number {
    return this.#buffer.offset;
  }

  /** Calls `onRecord` for each record that `chunk` completes. The caller may then reuse `chunk`. */
  push(chunk: Uint8Array | ArrayBuffer): void {
    this.#decoder.push(chunk);
  }

  /** Marks the end of the input. Throws `truncated` if that is inside a record. */
  end(): void {
    this.#decoder.end();
  }
}
