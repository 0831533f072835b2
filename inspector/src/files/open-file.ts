import type { NamedSource } from "../../../src/index.js";
import { unreadable } from "../ui/faults.js";

/**
 * The bytes of a `File`, or of a file that a server gives by range. If the file has changed or gone since it was
 * opened, `arrayBuffer` rejects as a `File` does: with a `DOMException` named `NotReadableError` or `NotFoundError`.
 */
export interface FileBytes {
  readonly size: number;
  readonly lastModified?: number;
  slice(start: number, end: number): FileBytes;
  stream(): ReadableStream<Uint8Array>;
  arrayBuffer(): Promise<ArrayBuffer>;
}

/** A file, named by its path from the folder that was opened. */
export interface OpenFile {
  readonly name: string;
  readonly source: FileBytes;
}

/** Work on the page's thread stops for input and painting this often, and looks at the clock after this many bytes. */
const SLICE_MS = 25;
const SLICE_BYTES = 1 << 16;

/** A turn of the event loop. Unlike a timer, it is not slowed in a background tab. */
export function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

async function* chunksOf({ name, source }: OpenFile, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const reader = source.stream().getReader();
  // A stream that has failed rejects here again.
  const close = (): unknown => reader.cancel().catch(() => {});
  // This ends a read that is waiting, as if the file had ended.
  signal.addEventListener("abort", close);
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } catch (error) {
    // Chromium's streams call every failure a network error, but a plain read gives the reason.
    const firstByte = source.slice(0, 1).arrayBuffer();
    throw unreadable(name, await firstByte.then(() => error as Error).catch((reason: Error) => reason));
  } finally {
    signal.removeEventListener("abort", close);
    close();
  }
  signal.throwIfAborted();
}

/** The file as a source that leaves the page responsive. The library can stream it, or read ranges of it. */
export function paced(file: OpenFile, signal: AbortSignal, onBytes?: (count: number) => void): NamedSource {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    let pausedAt = performance.now();
    for await (const chunk of chunksOf(file, signal)) {
      for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
        if (performance.now() - pausedAt > SLICE_MS) {
          await nextTask();
          pausedAt = performance.now();
        }
        signal.throwIfAborted();
        const slice = chunk.subarray(at, at + SLICE_BYTES);
        onBytes?.(slice.length);
        yield slice;
      }
    }
  }
  const { name, source } = file;
  const slice = (start: number, end: number): NamedSource =>
    paced({ name, source: source.slice(start, end) }, signal, onBytes);
  return { name, source: { size: source.size, slice, [Symbol.asyncIterator]: chunks } };
}
