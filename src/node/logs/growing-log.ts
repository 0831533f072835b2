import { type FileHandle, open, stat } from "node:fs/promises";
import { type EventOptions, points, type View } from "../../events/read.js";
import type { Plugins } from "../../events/tags.js";
import { iterate, openInput } from "../../io/input.js";
import type { NamedSource } from "../../io/source.js";
import { warn } from "../../io/warning.js";
import { detectCompression, HEADER_BYTES } from "../../tfrecord/layout.js";
import { readLive } from "../../tfrecord/live.js";
import { DecodeError } from "../../wire/errors.js";

/** Enough to take in a record's checksum, which covers its wall time, and so to tell one log from another. */
const MARK_BYTES = 64;

async function bytesBefore(handle: FileHandle, end: number): Promise<Buffer> {
  const length = Math.min(MARK_BYTES, end);
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, end - length);
  return buffer.subarray(0, bytesRead);
}

/** What a file looked like, up to the point that it has been read. */
interface Mark {
  readonly inode: number;
  readonly end: number;
  readonly head: Buffer;
  readonly tail: Buffer;
}

async function markOf(handle: FileHandle, inode: number, end: number): Promise<Mark> {
  const head = await bytesBefore(handle, Math.min(MARK_BYTES, end));
  return { inode, end, head, tail: await bytesBefore(handle, end) };
}

/** Goes by content: a tool that syncs logs puts a longer copy in place of a file, and `cp` keeps the inode. */
async function continues(handle: FileHandle, inode: number, mark: Mark): Promise<boolean> {
  const now = await markOf(handle, inode, mark.end);
  return now.tail.equals(mark.tail) && (inode === mark.inode || now.head.equals(mark.head));
}

/** One event file that may grow or be replaced, and how far it has been read. */
export class GrowingLog<Item> {
  /** The file's identity, size and time at the last look. */
  #stamp = "";
  #mark: Mark | undefined;
  /** The end of its last whole record, and how many there have been. */
  #position = { offset: 0, index: 0 };
  /** A compressed log cannot be resumed. It is read again, and this many items are passed over. */
  #itemsGiven = 0;
  #isDamaged = false;

  constructor(
    private readonly file: { readonly name: string; readonly path: string },
    private readonly view: View<Item>,
    private readonly plugins: Plugins,
    private readonly options: EventOptions,
  ) {}

  /** Yields what has been written since the last call. After damage it gives nothing, until the file is replaced. */
  async *newItems(): AsyncGenerator<Item, void> {
    const { ino, size, ctimeMs } = await stat(this.file.path);
    const stamp = `${ino} ${size} ${ctimeMs}`;
    if (stamp === this.#stamp) return;
    // One handle for the whole look, in case the file is replaced meanwhile.
    const handle = await open(this.file.path);
    this.#stamp = stamp;
    try {
      yield* this.#read(handle);
    } catch (error) {
      this.#isDamaged = error instanceof DecodeError;
      throw error;
    } finally {
      await handle.close();
    }
  }

  async *#read(handle: FileHandle): AsyncGenerator<Item, void> {
    const { ino, size } = await handle.stat();
    if (this.#mark && !(await continues(handle, ino, this.#mark))) this.#restart(size < this.#mark.end);
    if (this.#isDamaged) return;
    this.#mark = await markOf(handle, ino, size);
    const start = this.#position.offset;
    if (size < start + HEADER_BYTES) return;
    const source = handle.createReadStream({ start, end: size - 1, autoClose: false });
    const named = { name: this.file.name, source };
    if (detectCompression(this.#mark.head.subarray(0, HEADER_BYTES)) === "none") yield* this.#readAppended(named);
    else yield* this.#readArchive(named);
  }

  #restart(hasShrunk: boolean): void {
    const code = hasShrunk ? "file-shrank" : "file-replaced";
    const message = `the file has ${hasShrunk ? "shrunk" : "been replaced"}, so it is read again from its start`;
    warn(this.options, { code, message, file: this.file.name });
    this.#position = { offset: 0, index: 0 };
    this.#itemsGiven = 0;
    this.#isDamaged = false;
  }

  async *#readAppended(source: NamedSource): AsyncGenerator<Item, void> {
    const input = openInput(source, this.#position);
    const { next } = points(this.view, this.plugins, this.options, source.name);
    try {
      // A torn last record is left for the next look.
      yield* iterate(() => [input, { next, last: () => undefined }], this.options.signal);
    } finally {
      this.#position = { offset: input.buffer.offset, index: input.buffer.index };
    }
  }

  async *#readArchive(source: NamedSource): AsyncGenerator<Item, void> {
    let count = 0;
    for await (const item of readLive(source, this.options, (name) =>
      points(this.view, this.plugins, this.options, name),
    )) {
      if (++count <= this.#itemsGiven) continue;
      this.#itemsGiven = count;
      yield item;
    }
  }
}
