import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { RecordWriter, type RecordWriterOptions } from "../tfrecord/write.js";
import { describe } from "../wire/errors.js";
import { checkPath } from "./files.js";
import { PendingFile } from "./pending-file.js";
import { shardPath } from "./shards.js";

/** Options for writing a shard set. */
export interface ShardedWriterOptions extends RecordWriterOptions {
  /** How many files to write. */
  shards: number;
  /** Follows the shard's number. Beam and Spark go by `.gz` to inflate a file. Default: none. */
  suffix?: string | undefined;
}

/** Deals records to a set of shards in turn. */
export interface ShardedWriter {
  /** The files' final names. */
  readonly paths: readonly string[];
  /** Adds a record. Await it to respect back-pressure. */
  write(payload: Uint8Array): Promise<void>;
  /** Completes every shard, and only then gives them their final names. If that fails, it removes them. */
  close(): Promise<void>;
  /** Gives up, and removes the unfinished shards. */
  abort(): Promise<void>;
}

/** Writes `prefix-00000-of-00004` and its fellows, making their directory if need be. */
export function createShardedWriter(prefix: string, options: ShardedWriterOptions): ShardedWriter {
  const { shards, suffix = "" } = options ?? {};
  if (!Number.isInteger(shards) || shards < 1)
    throw new RangeError(`shards must be 1 or more, got ${describe(shards)}`);
  const paths = Array.from({ length: shards }, (_, shard) => shardPath(checkPath(prefix), shard, shards, suffix));
  const files: PendingFile[] = [];
  const discardOn = (error: unknown): never => {
    for (const file of files) file.discard();
    throw error;
  };

  let writers: RecordWriter[] = [];
  try {
    mkdirSync(dirname(paths[0]), { recursive: true });
    for (const path of paths) files.push(new PendingFile(path));
    writers = files.map((file) => new RecordWriter(file.stream, options));
  } catch (error) {
    discardOn(error);
  }

  let written = 0;
  let closing: Promise<void> | undefined;
  const complete = async (): Promise<void> => {
    await Promise.all(writers.map((writer) => writer.close()));
    await Promise.all(files.map((file) => file.finish()));
    for (const file of files) file.commit();
  };
  return {
    paths,
    write: (payload) =>
      closing ? Promise.reject(new Error("the writer is closed")) : writers[written++ % shards].write(payload),
    close() {
      closing ??= complete().catch(discardOn);
      return closing;
    },
    async abort() {
      closing ??= Promise.reject(new Error("the writer was aborted")).catch(discardOn);
      await closing.catch(() => {});
    },
  };
}
