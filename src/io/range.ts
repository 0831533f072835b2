// Reading parts of a file, whatever holds it.
import { asBytes } from "../wire/bytes.js";
import { rawChunks } from "./framing.js";
import { openInput, readAllBytes, type SourceOptions } from "./input.js";
import { isLfsPointer, LFS_POINTER_BYTES, lfsPointerError } from "./lfs-pointer.js";
import { type ByteSource, isChunk, isNamed, nameOf, type ReadySource, type Sliceable } from "./source.js";

/** A file that is open for reading in any order. It holds nothing that needs closing. */
export interface RangeReader {
  /** In bytes. Undefined only for a `Sliceable` that gives none. */
  readonly size: number | undefined;
  /**
   * The bytes from `start` up to `end`, at the start of a new buffer that nothing else uses, so that any typed array
   * fits over it. There are fewer if the file ends first. The caller limits how many it asks for.
   */
  read(start: number, end: number): Promise<Uint8Array<ArrayBuffer>>;
}

/** The method by which a file on disk reads ranges itself. It gives undefined for a pipe, which has none. */
export const ownRanges: unique symbol = /*@__PURE__*/ Symbol("ownRanges");

export interface HasOwnRanges {
  [ownRanges](): Promise<RangeReader | undefined>;
}

type Probe = Partial<HasOwnRanges & Sliceable & Pick<Blob, "arrayBuffer"> & PromiseLike<ReadySource>>;

function bytesRanges(bytes: Uint8Array): RangeReader {
  return { size: bytes.length, read: async (start, end) => new Uint8Array(bytes.subarray(start, end)) };
}

function blobRanges(blob: Blob): RangeReader {
  return { size: blob.size, read: async (start, end) => new Uint8Array(await blob.slice(start, end).arrayBuffer()) };
}

function sliceRanges(file: Sliceable, name: string | undefined, signal: AbortSignal | undefined): RangeReader {
  const read: RangeReader["read"] = async (start, end) => {
    const bytes = new Uint8Array(end - start);
    const input = openInput(file.slice(start, end));
    let received = 0;
    for (let part = await input.read(rawChunks, signal); !part.done; part = await input.read(rawChunks, signal)) {
      // HTTP and Node's file streams both include their `end`, so one more byte is an easy and harmless slip.
      if (received + part.value.length > bytes.length + 1) {
        await input.close();
        // These may be the file's first bytes, which could pass for the right ones.
        const fault = `slice(${start}, ${end}) gave more than ${bytes.length} bytes`;
        throw new Error(`${name ? `${name}: ` : ""}${fault}; a server may have ignored the Range header`);
      }
      bytes.set(part.value.subarray(0, bytes.length - received), received);
      received += part.value.length;
    }
    return bytes.subarray(0, received);
  };
  return { size: typeof file.size === "number" ? file.size : undefined, read };
}

/** Undefined for a source that can only be streamed. */
export async function findRanges(
  source: ByteSource | Sliceable,
  name?: string,
  signal?: AbortSignal,
): Promise<RangeReader | undefined> {
  const probe = Object(source) as Probe;
  if (probe[ownRanges]) return probe[ownRanges]();
  if (isChunk(source)) return bytesRanges(asBytes(source));
  // The `slice` of an array of chunks counts chunks.
  if (typeof probe.slice === "function" && !Array.isArray(source)) {
    return probe.arrayBuffer ? blobRanges(source as Blob) : sliceRanges(source as Sliceable, name, signal);
  }
  if (isNamed(source)) return findRanges(source.source, name, signal);
  return typeof probe.then === "function"
    ? findRanges(await (source as PromiseLike<ReadySource>), name, signal)
    : undefined;
}

/**
 * Opens a file on disk, a `Blob`, bytes or a `Sliceable`, named or not, and refuses a Git LFS pointer. A source that
 * can only be streamed is read into memory now, and is `too-large` past `maxMessageBytes`.
 */
export async function openRanges(source: ByteSource | Sliceable, options?: SourceOptions): Promise<RangeReader> {
  const signal = options?.signal;
  signal?.throwIfAborted();
  const { size, read } =
    (await findRanges(source, nameOf(source), signal)) ??
    bytesRanges(await readAllBytes(openInput(source as ByteSource), options));
  if (size && size < LFS_POINTER_BYTES && isLfsPointer(await read(0, size))) throw lfsPointerError(nameOf(source));
  return {
    size,
    async read(start, end) {
      signal?.throwIfAborted();
      // A damaged index can ask for any range. HTTP has no way to ask for an empty one.
      const lastEnd = Math.min(end, size ?? end);
      return start < lastEnd ? read(start, lastEnd) : new Uint8Array();
    },
  };
}
