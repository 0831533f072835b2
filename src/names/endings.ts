// What a file's name says about its content, in any letter case.
import type { Compression } from "../io/zlib/inflate.js";

const COMPRESSIONS: Readonly<Record<string, Compression>> = {
  gz: "gzip",
  gzip: "gzip",
  zz: "zlib",
  z: "zlib",
  zlib: "zlib",
  deflate: "zlib",
};
const FOREIGN_COMPRESSION = /^(7z|br|bz2|bzip2|lz4|lzma|lzo|snappy|sz|tgz|xz|zip|zst|zstd)$/;
const RECORD_EXTENSION = /^(tf[-_]?records?|tfrecs?|tfr|records?|tf[-_]?examples?)$/;
/** Other files that come in shards. A checkpoint's tensors are in NAME.data-00000-of-00001. */
const OTHER_SHARDED = /^(data|parquet|arrow|array_record|riegeli|feather|avro|orc|np[yz]|h5|hdf5|xlsx|tar|txt)$/;
/** `-00002-of-00008`, or the `@8` that stands for the whole set. */
const SHARD_SUFFIX = /([-_.]\d+[-_]of[-_]\d+|@\d+)$/;
/** As in `train.tfrecord-00002` and `train.tfrecord.2`. */
const NUMBER_SUFFIX = /[-_.]\d+$/;
/** Spark's and Hadoop's shards, and TensorBoard's and tfdbg's logs. */
const RECORD_STEM = /^part-([mr]-)?\d+$|\.tfevents\.|^tfdbg_events\./;

export interface NameMeaning {
  /** In lower case with no dot, and from before any compression or shard suffix. Empty if there is none. */
  readonly extension: string;
  /** `none` if the name tells of none, and also if it tells of a `foreignCompression`. */
  readonly compression: Compression;
  /** The extension of a compression that tfproto does not write, such as `zst`. */
  readonly foreignCompression: string | undefined;
  /** Whether a TFRecord file may have this name. Any shard may, so ask first whether `extension` is another format's. */
  readonly isRecordName: boolean;
}

function extensionOf(name: string): string {
  return /\.([^.]*)$/.exec(name)?.[1] ?? "";
}

/** Takes a name or a path apart. The shard suffix may come before the compression's extension or after it. */
export function meaningOfName(path: string): NameMeaning {
  const name = path.replace(/^.*[/\\]/s, "").toLowerCase();
  const unsharded = name.replace(SHARD_SUFFIX, "");
  const last = extensionOf(unsharded);
  const compression = Object.hasOwn(COMPRESSIONS, last) ? COMPRESSIONS[last] : "none";
  const foreignCompression = FOREIGN_COMPRESSION.test(last) ? last : undefined;
  const inner = compression !== "none" || foreignCompression ? unsharded.slice(0, -last.length - 1) : unsharded;
  const extension = extensionOf(inner.replace(SHARD_SUFFIX, "").replace(NUMBER_SUFFIX, ""));
  const isShard = (SHARD_SUFFIX.test(name) || SHARD_SUFFIX.test(inner)) && !OTHER_SHARDED.test(extension);
  const isRecordName = isShard || RECORD_EXTENSION.test(extension) || RECORD_STEM.test(inner);
  return { extension, compression, foreignCompression, isRecordName };
}

/** The compression to write a file of this name with. Throws if the name promises one that tfproto does not write. */
export function compressionForName(path: string): Compression {
  const { compression, foreignCompression } = meaningOfName(path);
  if (!foreignCompression) return compression;
  throw new RangeError(`${path}: tfproto cannot write .${foreignCompression} files, only gzip (.gz) and zlib (.zz)`);
}
