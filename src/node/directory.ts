import { stat } from "node:fs/promises";
import { join } from "node:path";
import { compareText } from "../io/files.js";
import { checkPath, type FileSource, fileSource } from "./files.js";

/** Every file below a directory, named by its path from there with `/` between folders, in name order. */
export async function openDirectory(directory: string | URL): Promise<FileSource[]> {
  const path = checkPath(directory);
  if (!(await stat(path)).isDirectory()) throw new Error(`${path}: not a directory`);
  const { glob } = await import("tinyglobby");
  const names = await glob("**", { cwd: path, dot: true });
  return names.sort(compareText).map((name) => fileSource(join(path, name), name));
}
