// Several files, read as one.
import { classTag } from "../wire/bytes.js";
import { openInput } from "./input.js";
import { type ByteSource, isChunk, isNamed, nameOf, type ReadySource } from "./source.js";

function ignore(): void {}

/** The files of an array, a set or a browser's `FileList`. Undefined for one source, which an array of chunks is. */
function filesIn(source: ByteSource | Iterable<ByteSource>): ByteSource[] | undefined {
  if (!Array.isArray(source) && !["Set", "FileList"].includes(classTag(source) ?? "")) return undefined;
  const items = Array.from(source as Iterable<ByteSource>);
  return items.every(isChunk) ? undefined : items;
}

/** A promise or a Node stream that fails before its turn would end the process. Reading it reports the failure. */
function deferFailure(file: ByteSource): void {
  const source = Object(isNamed(file) ? file.source : file);
  if (classTag(source) === "Promise") source.catch(ignore);
  else if ("readableEnded" in source) source.on("error", ignore);
}

async function release(file: ByteSource): Promise<void> {
  await openInput(file).close();
}

/** Yields the items of each file in turn. A file with no name is called by its place, as in `files[2]`. */
async function* readInTurn<Item>(
  files: readonly ByteSource[],
  read: (file: ByteSource) => AsyncIterable<Item>,
): AsyncGenerator<Item, void> {
  files.forEach(deferFailure);
  let place = 0;
  try {
    for (; place < files.length; place++) {
      const source = files[place];
      if (filesIn(source)) throw new TypeError(`files[${place}] is itself a list of files; give one flat array`);
      const needsName = typeof source === "object" && nameOf(source) === undefined;
      yield* read(needsName ? { name: `files[${place}]`, source } : source);
    }
  } finally {
    // Not awaited: a promised file may never come.
    for (const unread of files.slice(place + 1)) release(unread).catch(ignore);
  }
}

/** A promise is taken for one file, so a list of files that was not awaited would be read as chunks. */
async function refuseLateList(promise: Promise<ReadySource>): Promise<ReadySource> {
  const source = await promise;
  if (!filesIn(source)) return source;
  throw new TypeError("expected a source or an array of files, got a promise of an array; await it first");
}

/** Yields the items of one source, or of each file of a list. */
export function readEach<Item>(
  source: ByteSource | readonly ByteSource[],
  read: (file: ByteSource) => AsyncIterableIterator<Item>,
): AsyncIterableIterator<Item> {
  const files = filesIn(source);
  if (files) return readInTurn(files, read);
  if (classTag(source) !== "Promise") return read(source as ByteSource);
  const checked = refuseLateList(source as Promise<ReadySource>);
  deferFailure(checked);
  return read(checked);
}
