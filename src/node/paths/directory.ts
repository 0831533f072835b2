import { stat } from "node:fs/promises";
import { checkPath, type FileSource, fileSource } from "./file-source.js";
import { type ListOptions, tidyPath, walk } from "./listing.js";

/**
 * Every file below a directory, named by its path from there with `/` between folders, in name order. It follows
 * links, and enters no loop.
 */
export async function openDirectory(directory: string | URL, options?: ListOptions): Promise<FileSource[]> {
  const path = checkPath(directory);
  if (!(await stat(path)).isDirectory()) throw new Error(`${path}: not a directory`);
  const entries = await walk({ name: "", path: tidyPath(path) }, () => true, options);
  return entries.filter(({ isFolder }) => !isFolder).map(({ path, name }) => fileSource(path, name));
}
