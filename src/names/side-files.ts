// Files that describe the shards near them.
import { meaningOfName } from "./endings.js";
import { baseName, folderOf } from "./path.js";

const LABEL_MAP = /[-_.]?label.*\.(pbtxt|txtpb)$/is;

function isLabelMap(path: string): boolean {
  const name = baseName(path);
  return !name.startsWith(".") && LABEL_MAP.test(name);
}

/** `cats_label_map.pbtxt` is named for `cats.tfrecord`. The longer that shared start, the closer the two are. */
function sharedStart(map: string, shard: string): number {
  const start = baseName(map).replace(LABEL_MAP, "");
  return baseName(shard).startsWith(start) ? start.length : 0;
}

function closest(maps: readonly string[], closeness: (map: string) => number): string[] {
  const best = Math.max(...maps.map(closeness));
  return maps.filter((map) => closeness(map) === best);
}

/**
 * Gives a way to find a shard's label map among these paths: the one beside it, or else in the nearest folder above,
 * or else in a folder that has no shards of its own. It gives several if their names do not say which is meant.
 */
export function labelMapFinder(paths: readonly string[]): (shard: string) => string[] {
  const maps = paths.filter(isLabelMap);
  const shardFolders = new Set(paths.filter((path) => meaningOfName(path).isRecordName).map(folderOf));
  const unattached = maps.filter((map) => !shardFolders.has(folderOf(map)));
  return (shard) => {
    const above = maps.filter((map) => shard.startsWith(folderOf(map)));
    const nearest = above.length > 0 ? closest(above, (map) => folderOf(map).length) : unattached;
    return closest(nearest, (map) => sharedStart(map, shard));
  };
}
