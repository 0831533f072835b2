// Several files, read as one.
import { classTag, isBytes } from "../wire/bytes.js";
import { openInput } from "./input.js";
import { type ByteSource, isNamed, nameOf } from "./source.js";

function ignore(): void {}

/** The files of an array or a browser's `FileList`. Undefined for one source, which an array of chunks is. */
export function filesIn(source: ByteSource | ArrayLike<ByteSource>): ByteSource[] | undefined {
  if (!Array.isArray(source) && classTag(source) !== "FileList") return undefined;
  const items = Array.from(source as ArrayLike<ByteSource>);
  const isChunk = (item: unknown): boolean => isBytes(item) || classTag(item) === "ArrayBuffer";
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
export async function* readInTurn<Item>(
  files: readonly ByteSource[],
  read: (file: ByteSource) => AsyncIterable<Item>,
): AsyncGenerator<Item, void> {
  files.forEach(deferFailure);
  let place = 0;
  try {
    for (; place < files.length; place++) {
      const source = files[place];
      yield* read(nameOf(source) === undefined ? { name: `files[${place}]`, source } : source);
    }
  } finally {
    // Not awaited: a promised file may never come.
    for (const unread of files.slice(place + 1)) release(unread).catch(ignore);
  }
}
