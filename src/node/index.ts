/**
 * Paths, directories and following: the parts that need a file system.
 * @module tfproto/node
 */

export { createEventWriter } from "./logs/event-file.js";
export { type FollowOptions, followLogDir, type RunPoint, readLogDir } from "./logs/log-dir.js";
export { createShardedWriter, type ShardedWriter, type ShardedWriterOptions } from "./output/sharded-writer.js";
export { openDirectory } from "./paths/directory.js";
export { type FileSource, openFile } from "./paths/file-source.js";
export type { ListOptions } from "./paths/listing.js";
export { openShards } from "./paths/open-shards.js";
export { readRecordAt } from "./paths/record-at.js";
