import { folderOf } from "../../../../src/names/path.js";

/** The deepest folder that holds all these paths, with its last slash, or "" for the top. */
export function sharedFolder(paths: readonly string[]): string {
  let folder = folderOf(paths[0] ?? "");
  for (const path of paths) {
    while (!path.startsWith(folder)) folder = folderOf(folder.slice(0, -1));
  }
  return folder;
}
