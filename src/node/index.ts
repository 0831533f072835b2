/**
 * Paths, directories and following: the parts that need a file system.
 * @module tfproto/node
 */

export { openDirectory } from "./directory.js";
export { createEventWriter } from "./event-file.js";
export { type FileSource, openFile } from "./files.js";
export type { ListOptions } from "./listing.js";
export { type FollowOptions, followLogDir, type RunPoint, readLogDir } from "./log-dir.js";
export { readRecordAt } from "./record-at.js";
export { createShardedWriter, type ShardedWriter, type ShardedWriterOptions } from "./sharded-writer.js";
export { openShards } from "./shards.js";
