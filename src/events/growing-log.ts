import type { Framing } from "../io/framing.js";
import { iterate, openInput } from "../io/input.js";
import { isLfsPointer, lfsPointerError } from "../io/lfs-pointer.js";
import type { RangeReader } from "../io/range.js";
import type { NamedSource } from "../io/source.js";
import { LossError, warn } from "../io/warning.js";
import { detectCompression, HEADER_BYTES } from "../tfrecord/layout.js";
import { DecodeError } from "../wire/errors.js";
import { type EventOptions, points, readPoints, type View } from "./read.js";
import type { Plugins } from "./tags.js";

/** A file as it is at one look. */
export type SizedRanges = RangeReader & { readonly size: number };

/** Enough to take in a record's checksum, which covers its wall time, and so to tell one log from another. */
const MARK_BYTES = 64;
const CHUNK_BYTES = 1 << 20;

/** What a file looked like, up to the point that it has been read. */
interface Mark {
  readonly end: number;
  readonly head: Uint8Array;
  readonly tail: Uint8Array;
}

async function markOf(file: SizedRanges, end: number): Promise<Mark> {
  const length = Math.min(MARK_BYTES, end);
  const [head, tail] = await Promise.all([file.read(0, length), file.read(end - length, end)]);
  return { end, head, tail };
}

/** Goes by content, because a tool that syncs logs puts a longer copy in place of a file. */
async function continues(file: SizedRanges, mark: Mark): Promise<boolean> {
  if (file.size < mark.end) return false;
  const { head, tail } = await markOf(file, mark.end);
  return head.join() === mark.head.join() && tail.join() === mark.tail.join();
}

async function* chunksFrom(file: SizedRanges, start: number): AsyncGenerator<Uint8Array> {
  for (let at = start; at < file.size; ) {
    const chunk = await file.read(at, Math.min(at + CHUNK_BYTES, file.size));
    if (chunk.length === 0) return;
    at += chunk.length;
    yield chunk;
  }
}

/** One event file that may grow or be replaced, and how far it has been read. */
export class GrowingLog<Item> {
  /** How many bytes at its end were no whole record at the last look. */
  tornBytes = 0;
  #mark: Mark | undefined;
  /** The end of its last whole record, and how many there have been. */
  #position = { offset: 0, index: 0 };
  /** A compressed log cannot be resumed. It is read again, and this many items are skipped. */
  #itemsGiven = 0;
  #isDamaged = false;
  /** Kept between looks, because one that was stopped may leave values of its last event here. */
  #framing: Framing<Item> | undefined;

  /** The logs of one run share their `plugins`. */
  constructor(
    private readonly name: string,
    private readonly view: View<Item>,
    private readonly plugins: Plugins,
    private readonly options: EventOptions,
  ) {}

  /**
   * Yields what has been written since the last item that it gave, even if that look failed or was stopped. Damage is
   * thrown once; after that it gives nothing, until the file is replaced.
   */
  async *newItems(file: SizedRanges, signal = this.options.signal): AsyncGenerator<Item, void> {
    if (this.#mark && !(await continues(file, this.#mark))) this.#restart(file.size < this.#mark.end);
    if (this.#isDamaged || file.size < HEADER_BYTES) return;
    this.#mark = await markOf(file, file.size);
    const { head } = this.#mark;
    const source = { name: this.name, source: chunksFrom(file, this.#position.offset) };
    try {
      if (isLfsPointer(head)) throw lfsPointerError(this.name);
      if (detectCompression(head.subarray(0, HEADER_BYTES)) === "none") yield* this.#readAppended(source, signal);
      else yield* this.#readArchive(source, signal);
    } catch (error) {
      this.#isDamaged = error instanceof DecodeError || error instanceof LossError;
      throw error;
    }
  }

  #restart(hasShrunk: boolean): void {
    const code = hasShrunk ? "file-shrank" : "file-replaced";
    const message = `the file has ${hasShrunk ? "shrunk" : "been replaced"}, so it is read again from its start`;
    warn(this.options, { code, message, file: this.name });
    this.#mark = undefined;
    this.#framing = undefined;
    this.#position = { offset: 0, index: 0 };
    this.#itemsGiven = 0;
    this.tornBytes = 0;
    this.#isDamaged = false;
  }

  async *#readAppended(source: NamedSource, signal: AbortSignal | undefined): AsyncGenerator<Item, void> {
    const input = openInput(source, this.#position);
    this.#framing ??= points(this.view, this.plugins, this.options, this.name);
    const { next } = this.#framing;
    try {
      // A torn last record is left for the next look.
      yield* iterate(() => [input, { next, last: () => undefined }], signal);
      this.tornBytes = input.buffer.available;
    } finally {
      this.#position = { offset: input.buffer.offset, index: input.buffer.index };
    }
  }

  async *#readArchive(source: NamedSource, signal: AbortSignal | undefined): AsyncGenerator<Item, void> {
    let count = 0;
    for await (const item of readPoints(this.view, source, this.plugins, { ...this.options, signal })) {
      if (++count <= this.#itemsGiven) continue;
      this.#itemsGiven = count;
      yield item;
    }
  }
}
