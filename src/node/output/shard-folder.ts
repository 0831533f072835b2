import { mkdirSync } from "node:fs";
import { dirname } from "node:path";

/** Makes the folder of a set's shards. */
export function prepareShardFolder(paths: readonly string[]): void {
  mkdirSync(dirname(paths[0]), { recursive: true });
}
