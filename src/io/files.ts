import { compareText } from "../text/compare.js";
import { describe } from "../wire/errors.js";
import { type ByteSource, isChunk, type NamedSource, nameOf } from "./source.js";

/** The files of a folder: `{ name, source }` pairs, as `openDirectory` gives, or a browser's `File` list. */
export type Files = Iterable<NamedSource | File>;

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

/** Takes an iterable's first item, and gives an iterator that still starts with it. */
function peekFirst<Item>(items: Iterable<Item>): [first: IteratorResult<Item>, all: Iterable<Item>] {
  const iterator = items[Symbol.iterator]();
  const first = iterator.next();
  const taken = [first];
  const all = { next: () => taken.pop() ?? iterator.next(), return: iterator.return?.bind(iterator) };
  return [first, { [Symbol.iterator]: () => all }];
}

/** Tells a folder's files from one file, in any kind of iterable. An empty iterable is an empty folder. */
export function folderOrFile(source: ByteSource | Files): { folder: Files } | { file: ByteSource } {
  const isList = typeof source === "object" && Symbol.iterator in Object(source) && !isChunk(source);
  if (!isList) return { file: source as ByteSource };
  const [first, all] = peekFirst(source as Iterable<unknown>);
  if (first.done || nameOf(first.value) !== undefined) return { folder: all as Files };
  const [name, file] = [nameOf(source), all as ByteSource];
  return { file: name === undefined ? file : { name, source: file } };
}
