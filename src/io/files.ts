import { describe } from "../wire/errors.js";
import type { NamedSource } from "./source.js";

/** The files of a folder: `{ name, source }` pairs, as `openDirectory` gives, or a browser's `File` list. */
export type Files = Iterable<NamedSource | File>;

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function asNamed(file: NamedSource | File): NamedSource {
  if (typeof file?.name !== "string") throw new TypeError(`expected a File or { name, source }, got ${describe(file)}`);
  if (!("source" in file)) return { name: (file as File).webkitRelativePath || file.name, source: file };
  // A file with a `slice` of its own stays whole, so that ranges can be read from it.
  return { name: file.name.replaceAll("\\", "/"), source: "slice" in file ? file : file.source };
}

/** The files in name order. */
export function namedFiles(files: Files): NamedSource[] {
  if (typeof files !== "object" || !files?.[Symbol.iterator]) {
    throw new TypeError(`expected a list of files (openDirectory in tfproto/node gives one), got ${describe(files)}`);
  }
  return Array.from(files, asNamed).sort((a, b) => compareText(a.name, b.name));
}

export function baseName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}
