import { asBytes, classTag, isBytes } from "../wire/bytes.js";
import { refuse } from "../wire/errors.js";

/** Anything that bytes can be read from. A Node stream is an async iterable. A producer may reuse its chunk. */
export type ByteSource =
  | Uint8Array
  | ArrayBuffer
  | Blob
  | Response
  | ReadableStream<Uint8Array>
  | Iterable<Uint8Array>
  | AsyncIterable<Uint8Array>
  | NamedSource;

/** A source with a name, which errors carry as `file`. */
export interface NamedSource {
  /** The file's name, or its path with `/` between folders. */
  readonly name: string;
  readonly source: ByteSource;
}

/** An open source. */
export interface Chunks {
  next(): Promise<{ done?: boolean; value?: unknown }> | { done?: boolean; value?: unknown };
  /** Gives the source up before its end. */
  cancel(): unknown;
}

/** Sources are told apart by their members, because classes differ between realms and polyfills. */
type Probe = Partial<NamedSource & Blob & Response & ReadableStream & Iterable<unknown> & AsyncIterable<unknown>> & {
  path?: string;
  destroy?(): void;
};

/** The name of a `NamedSource`, a `File` or a Node file stream. */
export function nameOf(source: ByteSource): string | undefined {
  return (source as Probe)?.name ?? (source as Probe)?.path;
}

function streamChunks(stream: ReadableStream): Chunks {
  // Safari's streams are not async iterable.
  const reader = stream.getReader();
  return {
    async next() {
      const result = await reader.read();
      if (result.done) reader.releaseLock();
      return result;
    },
    cancel() {
      // Not awaited: a branch of a tee settles only when the other is cancelled too.
      reader.cancel().catch(() => {});
      reader.releaseLock();
    },
  };
}

export function openSource(source: ByteSource): Chunks {
  if (isBytes(source) || classTag(source) === "ArrayBuffer") return openSource([source as Uint8Array]);
  const probe: Probe = typeof source === "object" && source !== null ? (source as Probe) : {};
  if (probe.getReader || probe.stream) return streamChunks(probe.stream?.() ?? (source as ReadableStream));
  if (probe.ok !== undefined) {
    const body = openSource(probe.bodyUsed ? refuse("an unused body", source) : (probe.body ?? []));
    return probe.ok
      ? body
      : { ...body, next: () => Promise.reject(new Error(`HTTP status ${probe.status} ${probe.url}`)) };
  }
  const iterator = probe[Symbol.asyncIterator]?.() ?? probe[Symbol.iterator]?.() ?? refuse("a source of bytes", source);
  return {
    next: () => iterator.next(),
    cancel() {
      // A Node stream's iterator does nothing on `return` before its first read, or during one.
      probe.destroy?.();
      return iterator.return?.();
    },
  };
}

export function asChunk(chunk: unknown): Uint8Array {
  return typeof chunk === "string" ? refuse("bytes (set no text encoding)", chunk) : asBytes(chunk as Uint8Array);
}
