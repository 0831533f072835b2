// Which files are TensorBoard's logs, and which run each belongs to.
import { baseName, folderOf, isHidden } from "./path.js";

/** An unfinished download, or the profiler's marker. */
const NOT_A_LOG = /\.(part|partial|filepart|crdownload|tmp|gstmp|profile-empty)$/;
/** Where sync tools and file systems keep copies. Any other hidden folder may hold runs of its own. */
const FOLDER_OF_COPIES = /(^|\/)\.(~tmp~|rsync[^/]*|sync|stversions|dropbox\.cache|snapshots?|ipynb_checkpoints)\//;

/** Whether a file is a log, by its path from the folder that is read. rsync's copies and macOS's `._NAME` are hidden. */
export function isLogName(name: string): boolean {
  const base = baseName(name);
  return base.includes("tfevents") && !isHidden(base) && !NOT_A_LOG.test(base) && !FOLDER_OF_COPIES.test(name);
}

/** A log's folder, or `.` at the top. */
export function runOf(name: string): string {
  return name.includes("/") ? folderOf(name).slice(0, -1) : ".";
}
