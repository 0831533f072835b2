import { describe } from "../wire/errors.js";
import type { NamedSource } from "./source.js";

/** The files of a folder: `{ name, source }` pairs, as `openDirectory` gives, or a browser's `File` list. */
export type Files = Iterable<NamedSource | File>;

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function asNamed(file: NamedSource | File): NamedSource {
  if (typeof file?.name !== "string") throw new TypeError(`expected a File or { name, source }, got ${describe(file)}`);
  if ("source" in file) return { name: file.name.replaceAll("\\", "/"), source: file.source };
  return { name: file.webkitRelativePath || file.name, source: file };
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
