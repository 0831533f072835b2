// A checkpoint's data files. Each is opened when a tensor in it is first read.
import type { BundleEntryProto } from "../gen/tensorflow/core/protobuf/tensor_bundle_decode.js";
import { openRanges, type RangeReader } from "../io/range.js";
import type { NamedSource } from "../io/source.js";
import { checkpointDataName } from "../names/checkpoints.js";
import { malformed } from "../tensor/stored.js";
import { DecodeError } from "../wire/errors.js";

/** The bytes of one entry, which are known to lie within their file if that has a size. */
export interface Extent {
  readonly file: string;
  readonly offset: number;
  readonly size: number;
  read(): Promise<Uint8Array<ArrayBuffer>>;
}

export class DataFiles {
  readonly #opened = new Map<number, Promise<RangeReader>>();

  constructor(
    private readonly files: ReadonlyMap<string, NamedSource>,
    private readonly prefix: string,
    private readonly shardCount: number,
  ) {}

  #nameOf(shard: number): string {
    return checkpointDataName(this.prefix, shard, this.shardCount);
  }

  async #openAnew(file: string): Promise<RangeReader> {
    const source = this.files.get(file);
    if (!source) throw new Error(`its data file, ${file}, is missing`);
    return openRanges(source);
  }

  /** A file that cannot be opened fails each of its tensors with the same error. */
  #open(shard: number): Promise<RangeReader> {
    const opened = this.#opened.get(shard) ?? this.#openAnew(this.#nameOf(shard));
    this.#opened.set(shard, opened);
    return opened;
  }

  async extentOf(entry: BundleEntryProto): Promise<Extent> {
    const { shardId } = entry;
    const offset = Number(entry.offset);
    const size = Number(entry.size);
    if (shardId < 0 || shardId >= this.shardCount) {
      throw malformed(`the index puts it in data file ${shardId}, of ${this.shardCount}`);
    }
    if (offset < 0 || size < 0) throw malformed(`the index gives it ${size} bytes at the offset ${offset}`);
    const file = this.#nameOf(shardId);
    const ranges = await this.#open(shardId);
    const checkEnd = (fileEnd: number): void => {
      if (size === 0 || fileEnd >= offset + size) return;
      throw new DecodeError("truncated", offset, `the data file ends before its ${size} bytes do`, { file });
    };
    checkEnd(ranges.size ?? Number.POSITIVE_INFINITY);
    const read = async (): Promise<Uint8Array<ArrayBuffer>> => {
      const bytes = await ranges.read(offset, offset + size);
      checkEnd(offset + bytes.length);
      return bytes;
    };
    return { file, offset, size, read };
  }
}
