import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { shardPaths } from "../../names/shards.js";
import { addRecord, type RecordWriterOptions } from "../../tfrecord/write.js";
import { asBytes } from "../../wire/bytes.js";
import { describe } from "../../wire/errors.js";
import { checkPath } from "../paths/file-source.js";
import { OutputSet } from "./output-set.js";

/** Options for writing a shard set. */
export interface ShardedWriterOptions extends RecordWriterOptions {
  /** How many files to write. */
  shards: number;
  /** Follows the shard's number. One such as `.gz` also chooses the compression, unless that is given. Default: none. */
  suffix?: string | undefined;
}

/** Deals records to a set of shards in turn. */
export interface ShardedWriter {
  /** The files' final names. */
  readonly paths: readonly string[];
  /** Adds a record. Await it to respect back-pressure. */
  write(payload: Uint8Array): Promise<void>;
  /** Completes every shard, and only then gives them their final names. If that fails, it leaves none of them. */
  close(): Promise<void>;
  /** Gives up, and removes the unfinished shards. */
  abort(): Promise<void>;
}

/** Writes `prefix-00000-of-00004` and its fellows, making their directory if need be. */
export function createShardedWriter(prefix: string | URL, options: ShardedWriterOptions): ShardedWriter {
  const { shards, suffix = "", compression } = options ?? {};
  if (!Number.isInteger(shards) || shards < 1)
    throw new RangeError(`shards must be 1 or more, got ${describe(shards)}`);
  const paths = shardPaths({ prefix: checkPath(prefix), count: shards, suffix });
  mkdirSync(dirname(paths[0]), { recursive: true });
  const files = new OutputSet(paths, compression);
  let written = 0;
  let closing: Promise<void> | undefined;
  return {
    paths,
    async write(payload) {
      if (closing) throw new Error("the writer is closed");
      const bytes = asBytes(payload);
      await addRecord(files.writers[written++ % shards], bytes);
    },
    close() {
      closing ??= files.complete();
      return closing;
    },
    async abort() {
      if (!closing) files.discard();
      closing ??= Promise.reject(new Error("the writer was aborted"));
      await closing.catch(() => {});
    },
  };
}
